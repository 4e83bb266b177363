// @ts-check
// Choosing a language: the table's on its screen, and each guest's own on their phone.

import { dropdown } from "./dom.js";
import { language, t } from "./words.js";

const A_YEAR = 365 * 24 * 60 * 60;

/** @type {{value: string, label: string}[]} Each in its own words, for whoever cannot read this page. */
const languages = JSON.parse(document.body.dataset.languages ?? "[]");

/** @param {(code: string) => unknown} choose */
export const languagePicker = (choose) => dropdown(t("language"), languages, language, choose);

export const ownLanguage = () =>
  languagePicker((code) => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS
    document.cookie = `language=${code}; path=/; max-age=${A_YEAR}; samesite=lax`;
    location.reload();
  });
