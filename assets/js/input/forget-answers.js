// @ts-check
// Deletes a student's answers to the questions in lessons when they ask for that, and offers to bring them back.
// The backup is in the tab's session storage. So it outlasts a reload, but ends with the tab, and nothing stays behind
// on a shared computer.

import { state } from "../state/store.js";
import { storeUserRecords } from "../state/user-records.js";
import { tryOrNull } from "../state/web-storage.js";
import { showOffer } from "../utilities/messages.js";

const BACKUP_KEY = "svm-explorer-forgotten-answers";

/**
 * Brings back the answers in a backup, and deletes the backup. Answers that the student has given since then stay.
 * @param {string} backupJson
 */
function restoreAnswers(backupJson) {
  tryOrNull(() => sessionStorage.removeItem(BACKUP_KEY));
  const backup = JSON.parse(backupJson);
  const answersByQuestion = { ...backup.given, ...state.answers?.given };
  const homework = { ...backup.homework, ...state.answers?.homework };
  storeUserRecords({ answers: { ...backup, given: answersByQuestion, homework } });
}

/**
 * Shows a message with a button that brings back the answers in a backup.
 * @param {string} backupJson
 */
function offerToRestore(backupJson) {
  showOffer("Your answers are forgotten.", "Bring them back", () => restoreAnswers(backupJson));
}

/** Deletes the student's answers, and offers to bring them back. */
export function forgetAnswers() {
  const backupJson = JSON.stringify(state.answers);
  tryOrNull(() => sessionStorage.setItem(BACKUP_KEY, backupJson));
  storeUserRecords({ answers: undefined });
  offerToRestore(backupJson);
}

/** After a reload, offers again to bring back deleted answers, unless the student has begun to answer again. */
export function offerToRestoreAnswers() {
  const backupJson = tryOrNull(() => sessionStorage.getItem(BACKUP_KEY));
  const hasNewAnswers = Object.keys(state.answers?.given ?? {}).length > 0;
  if (backupJson && !hasNewAnswers) offerToRestore(backupJson);
}
