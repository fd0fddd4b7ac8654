// Reading a person's text file. Its encoding is never guessed, since a wrong guess garbles names.

const MOST_BYTES_A_CHARACTER = 4;

/**
 * @param {File} file
 * @param {number} longest In characters.
 * @returns {Promise<{text?: string, fault?: string}>}
 */
export async function readTextFile(file, longest) {
  const limit = `the limit is ${longest.toLocaleString("en")}`;
  if (file.size > MOST_BYTES_A_CHARACTER * (longest + 1)) {
    return { fault: `${file.name} is too long: ${limit} characters.` };
  }
  const text = (await decoded(file))?.replace(/\r\n?/g, "\n");
  if (text === undefined) return { fault: `${file.name} could not be read.` };
  const { length } = [...text];
  if (text.includes("\0") || text.includes("\ufffd")) {
    return { fault: `${file.name} is not a text file in UTF-8. Save it as one.` };
  }
  if (!text.trim()) return { fault: `${file.name} is empty.` };
  if (length <= longest) return { text };
  return { fault: `${file.name} has ${length.toLocaleString("en")} characters, and ${limit}.` };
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
