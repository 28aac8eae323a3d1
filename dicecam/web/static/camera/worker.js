// See background.js.

const canvas = new OffscreenCanvas(1, 1);

self.onmessage = async ({ data: { id, ms, bitmap, width, height, format } }) => {
  if (!bitmap) return setTimeout(() => postMessage({ id }), ms);
  Object.assign(canvas, { width, height });
  canvas.getContext("2d").drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  postMessage({ id, jpeg: await canvas.convertToBlob(format).catch(() => null) });
};
