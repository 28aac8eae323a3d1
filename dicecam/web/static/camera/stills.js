// JPEGs of a video, and the waits between them.

const LONG_SIDE = 1280;
export const FORMAT = { type: "image/jpeg", quality: 0.85 };

export function sizeToSend(width, height) {
  const scale = Math.min(1, LONG_SIDE / Math.max(width, height));
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

// For a page that stays in front. It needs nothing that an old phone lacks.
export class PageStills {
  constructor() {
    this.canvas = document.createElement("canvas");
  }

  wait(ms) {
    return new Promise((resolve) => setTimeout(resolve, ms));
  }

  take(video) {
    if (!video.videoWidth) return null;
    const { width, height } = Object.assign(this.canvas, sizeToSend(video.videoWidth, video.videoHeight));
    this.canvas.getContext("2d").drawImage(video, 0, 0, width, height);
    return new Promise((resolve) => this.canvas.toBlob(resolve, FORMAT.type, FORMAT.quality));
  }
}
