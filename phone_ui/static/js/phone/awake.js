// Plain HTTP has no wake lock, but a phone stays lit while a video plays. Chrome and Firefox accept a muted
// one that fills the page. Safari wants it unmuted, started by a tap, and rewound by hand instead of `loop`.

import { line } from "../shared/line.js";

const REWIND_AT_SECONDS = 5;

export function stayAwake(video) {
  const isSafari = "GestureEvent" in window; // as is every browser on an iPhone
  video.muted = !isSafari;
  // Even a silent sound track stops the owner's music, unless it is ambient. Before iOS 16.4 it cannot be.
  if (navigator.audioSession) navigator.audioSession.type = "ambient";
  const sparesMusic = video.muted || navigator.audioSession?.type === "ambient";
  const isWanted = () => !document.hidden && (sparesMusic || line.view?.stage === "playing");

  function follow() {
    if (!isWanted()) video.pause();
    // A refusal only means that the phone may lock, which the game survives.
    else if (video.paused) video.play().catch(() => {});
  }
  addEventListener("pointerup", follow);
  addEventListener("click", follow);
  document.addEventListener("visibilitychange", follow);
  video.addEventListener("timeupdate", () => {
    if (!isWanted()) video.pause();
    else if (video.currentTime > REWIND_AT_SECONDS) video.currentTime = 0;
  });
  follow();
}
