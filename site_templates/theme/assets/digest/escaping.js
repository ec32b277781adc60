// Text as it must be written to stay text in BibTeX, a spreadsheet and Markdown.

// BibTeX counts a brace even after a backslash, so braces are spelled out.
const TEX = { "\\": "backslash", "~": "asciitilde", "^": "asciicircum", "{": "braceleft", "}": "braceright" };
export const tex = (text) => oneLine(text).replace(/[\\{}&%#_$~^]/g, (sign) => (TEX[sign] ? `\\text${TEX[sign]}{}` : `\\${sign}`));

export const oneLine = (text) => text.replace(/\s+/g, " ").trim();

// An apostrophe stops a spreadsheet from running a cell as a formula.
const cell = (value) => `"${String(value).replace(/^(?='*[=+@\t\r-])/, "'").replaceAll('"', '""')}"`;

export const markdown = (text) => oneLine(text).replace(/[\\`*_{}[\]#|~$]|^[-+>]/g, "\\$&").replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export const csvOf = (rows) => `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
