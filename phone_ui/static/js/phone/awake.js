// Plain HTTP has no wake lock, but a phone stays lit while a video plays. It must be started by a tap,
// have an unmuted (silent) sound track, and be rewound by hand: iOS sleeps through `loop`.

const REWIND_AT_SECONDS = 5;

export function stayAwake(video) {
  // A refusal only means that the phone may lock, which the game survives.
  const play = () => video.paused && video.play().catch(() => {});
  addEventListener("pointerup", play);
  addEventListener("click", play);
  document.addEventListener("visibilitychange", () => (document.hidden ? video.pause() : play()));
  video.addEventListener("timeupdate", () => {
    if (video.currentTime > REWIND_AT_SECONDS) video.currentTime = 0;
  });
}
