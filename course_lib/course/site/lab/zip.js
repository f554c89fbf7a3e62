// Writes a zip without compression. It is not left to Python, which may be busy or broken.
const TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), ~0);
const short = (...values) => values.flatMap((value) => [value & 255, (value >>> 8) & 255]);
const long = (...values) => values.flatMap((value) => short(value, value >>> 16));
const [VERSION, UTF8_NAMES, STORED] = [20, 0x800, 0];

function dosTime(at) {
  const time = (at.getHours() << 11) | (at.getMinutes() << 5) | (at.getSeconds() >> 1);
  return short(time, ((at.getFullYear() - 1980) << 9) | ((at.getMonth() + 1) << 5) | at.getDate());
}

// Each file has a `path`, its `bytes`, and the Date when it was `saved`.
export function zip(files) {
  const [body, index] = [[], []];
  let offset = 0;
  for (const { path, bytes, saved } of files) {
    const name = new TextEncoder().encode(path);
    const about = [
      ...[...short(VERSION, UTF8_NAMES, STORED), ...dosTime(saved)],
      ...[...long(crc32(bytes), bytes.length, bytes.length), ...short(name.length, 0)],
    ];
    const header = Uint8Array.from([...long(0x04034b50), ...about, ...name]);
    index.push(...long(0x02014b50), ...short(VERSION), ...about, ...short(0, 0, 0));
    index.push(...long(0, offset), ...name);
    body.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const end = [...long(0x06054b50), ...short(0, 0, files.length, files.length)];
  end.push(...long(index.length, offset), ...short(0));
  return new Blob([...body, Uint8Array.from(index.concat(end))], { type: "application/zip" });
}
