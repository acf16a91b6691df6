// Dictating into a text box, in the browsers that can. Nothing is sent until it has been read over.

const Recognition = window.SpeechRecognition ?? window.webkitSpeechRecognition;
const FAULTS = {
  "not-allowed": "The browser may not use the microphone. Allow it, or type.",
  "no-speech": "Nothing was heard. Try again, or type.",
};

/** Return `{used, reset}`. `used` says whether the box holds dictated words. */
export function offerDictation(button, hint, box, tell) {
  let listening = null;
  const dictation = {
    used: false,
    reset() {
      listening?.abort();
      dictation.used = false;
    },
  };
  if (!Recognition) return dictation;
  button.hidden = hint.hidden = false;
  box.addEventListener("input", () => (dictation.used &&= box.value.trim() !== ""));
  button.addEventListener("click", () => {
    if (listening) return listening.stop();
    listening = Object.assign(new Recognition(), { continuous: true, lang: navigator.language });
    listening.onresult = ({ results, resultIndex }) => {
      const heard = [...results].slice(resultIndex).filter((result) => result.isFinal);
      const words = heard.map((result) => result[0].transcript.trim()).join(" ");
      if (!words) return;
      box.value = `${box.value.trimEnd()} ${words}`.trimStart();
      dictation.used = true;
      tell("Read it over before you put it on the record.");
    };
    listening.onerror = ({ error }) => {
      if (error !== "aborted") tell(FAULTS[error] ?? `Dictation failed (${error}). Type instead.`);
    };
    listening.onend = () => {
      listening = null;
      button.ariaPressed = "false";
    };
    button.ariaPressed = "true";
    tell("Listening…");
    listening.start();
  });
  return dictation;
}
