// Reading a text file as Notepad and its kin save them.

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
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer) return { fault: `${file.name} could not be read.` };
  const text = decoded(new Uint8Array(buffer)).replace(/\r\n?/g, "\n");
  const { length } = [...text];
  if (text.includes("\0")) return { fault: `${file.name} is not a text file.` };
  if (!text.trim()) return { fault: `${file.name} is empty.` };
  if (length <= longest) return { text };
  return { fault: `${file.name} has ${length.toLocaleString("en")} characters, and ${limit}.` };
}

/** @param {Uint8Array} bytes A decoder drops its own byte order mark. */
function decoded(bytes) {
  const [first, second] = bytes;
  // Without a mark, UTF-16 shows by the zero half of its first letter.
  const little = (first === 0xff && second === 0xfe) || second === 0;
  const big = (first === 0xfe && second === 0xff) || first === 0;
  try {
    const encoding = little ? "utf-16le" : big ? "utf-16be" : "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
