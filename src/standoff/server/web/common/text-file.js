// Reads a text file that a person has chosen, for a house rule.

const MAX_BYTES_PER_CHARACTER = 4;

/**
 * The encoding is never guessed, since a wrong guess garbles names.
 * @param {File} file
 * @param {number} maxLength In characters.
 * @returns {Promise<{text?: string, fileError?: string}>}
 */
export async function readTextFile(file, maxLength) {
  const limit = `the limit is ${maxLength.toLocaleString("en")}`;
  if (file.size > MAX_BYTES_PER_CHARACTER * (maxLength + 1)) {
    return { fileError: `${file.name} is too long: ${limit} characters.` };
  }
  const text = (await decoded(file))?.replace(/\r\n?/g, "\n");
  if (text === undefined) return { fileError: `${file.name} could not be read.` };
  const { length } = [...text];
  if (text.includes("\0") || text.includes("\ufffd")) {
    return { fileError: `${file.name} is not a text file in UTF-8. Save it as one.` };
  }
  if (!text.trim()) return { fileError: `${file.name} is empty.` };
  // The server tells a file from the name of a choice by a line break.
  if (length <= maxLength) return { text: /[=\n]/.test(text) ? text : `${text}\n` };
  return { fileError: `${file.name} has ${length.toLocaleString("en")} characters, and ${limit}.` };
}

/**
 * As UTF-8, or as the UTF-16 that a byte order mark names. Other bytes become U+FFFD.
 * @param {File} file
 * @returns {Promise<string | null>}
 */
function decoded(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(/** @type {string | null} */ (reader.result));
    reader.readAsText(file, "utf-8");
  });
}
