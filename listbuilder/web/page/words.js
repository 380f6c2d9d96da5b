// The few words that the page needs when the engine cannot give them. Python writes them into the page.

const words = JSON.parse(document.querySelector("meta[name=early-words]").content);
let language = navigator.languages.map((code) => code.split("-")[0]).find((code) => code in words) ?? "en";

export function word(id) {
  return words[language][id];
}

export function speak(code) {
  language = code;
  document.documentElement.lang = code;
}
