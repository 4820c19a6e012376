// A session as a picture, a GIF or a video. Each draws on a canvas of its own, so its size is not the screen's.

import { MotionlabError } from '../../api/error.js';
import { releaseSharedCanvas } from '../../render/gl.js';
import { drawLegend, legendHeight } from '../../render/legend.js';
import type { Palette } from '../../render/palette.js';
import { STEP } from '../demo.js';
import { Pace } from '../loop.js';
import type { Session } from '../session.js';

export interface Take {
  session: Session;
  palette: Palette;
  /** The picture's size in the widget, in CSS pixels. */
  width: number;
  height: number;
  /** Is drawn on, and may be shown meanwhile. */
  canvas: HTMLCanvasElement;
  seconds: number;
  signal: AbortSignal;
  /** From 0 to 1. */
  progress(share: number): void;
}

export interface Recording {
  extension: string;
  content: Blob;
}

/** A GIF counts time in hundredths of a second, and this is the highest rate that is also whole steps. */
const STEPS_IN_A_GIF_FRAME = 3;
const SEARCH_MILLISECONDS = 10;
const CATCH_UP_MILLISECONDS = 30;
const VIDEO_TYPES = ['video/mp4;codecs=avc1', 'video/webm;codecs=vp9', 'video/webm', 'video/mp4'];

/** Sizes the canvas for the picture and its legend, and returns what draws a frame on it. */
function prepare({ session, palette, width, height, canvas }: Take, longSide: number): () => CanvasRenderingContext2D {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const legend = () => session.run.legend?.() ?? [];
  const strip = { top: height, width, height: legendHeight(context, legend(), width) };
  const whole = height + strip.height;
  const ratio = longSide / Math.max(width, whole);
  // Video encoders want even sides.
  [canvas.width, canvas.height] = [width, whole].map((side) => 2 * Math.round((side * ratio) / 2));
  return () => {
    context.setTransform(canvas.width / width, 0, 0, canvas.height / whole, 0, 0);
    session.run.draw({ context, width, height, ratio, palette });
    if (strip.height > 0) drawLegend(context, legend(), strip, palette);
    return context;
  };
}

function letThePageBreathe(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** A copy of a session may need its searches done again before it shows what the original does. */
export async function catchUp({ session, signal }: Take): Promise<void> {
  while (session.run.search?.(CATCH_UP_MILLISECONDS)) {
    await letThePageBreathe();
    signal.throwIfAborted();
  }
}

export async function recordPng(take: Take): Promise<Recording> {
  prepare(take, 2000)();
  releaseSharedCanvas();
  const content = await new Promise<Blob | null>((resolve) => take.canvas.toBlob(resolve));
  if (!content) throw new MotionlabError('limit', 'This browser could not make the picture');
  return { extension: 'png', content };
}

/** Every frame is there, however long the device takes over it. */
export async function recordGif(take: Take): Promise<Recording> {
  const { GIFEncoder, applyPalette, quantize } = await import('gifenc/dist/gifenc.esm.js').catch((error: unknown) => {
    throw new MotionlabError('not-initialized', 'The GIF encoder could not be loaded. Check your connection', error);
  });
  const { session, canvas, signal } = take;
  const [draw, gif] = [prepare(take, 640), GIFEncoder()];
  const frames = Math.round(take.seconds / (STEPS_IN_A_GIF_FRAME * STEP));
  for (let frame = 0; frame < frames; frame++) {
    signal.throwIfAborted();
    const { data, width, height } = draw().getImageData(0, 0, canvas.width, canvas.height);
    const palette = quantize(data, 256);
    gif.writeFrame(applyPalette(data, palette), width, height, { palette, delay: 1000 * STEPS_IN_A_GIF_FRAME * STEP });
    session.run.search?.(SEARCH_MILLISECONDS);
    for (let i = 0; i < STEPS_IN_A_GIF_FRAME; i++) session.step();
    take.progress((frame + 1) / frames);
    await letThePageBreathe();
  }
  gif.finish();
  return { extension: 'gif', content: new Blob([gif.bytes()], { type: 'image/gif' }) };
}

/** A browser records in real time, so a slow device gives a video with fewer frames. */
export async function recordVideo(take: Take): Promise<Recording> {
  const mimeType = VIDEO_TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
  if (!mimeType) throw new MotionlabError('not-initialized', 'This browser cannot record video. Save a GIF instead');
  const { session, signal } = take;
  const draw = prepare(take, 1280);
  draw();
  const stream = take.canvas.captureStream();
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: 8e6 });
  const parts: Blob[] = [];
  recorder.addEventListener('dataavailable', ({ data }) => parts.push(data));
  const stopped = new Promise((resolve) => recorder.addEventListener('stop', resolve));
  const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
  const pace = new Pace();
  try {
    const started = new Promise((resolve) => recorder.addEventListener('start', () => resolve('started')));
    recorder.start();
    // An encoder starts when it has had a frame, and on a slow device that can take seconds.
    while (recorder.state !== 'inactive' && (await Promise.race([started, nextFrame()])) !== 'started') {
      signal.throwIfAborted();
      draw();
    }
    const start = await nextFrame();
    for (let before = start; before - start < 1000 * take.seconds && recorder.state !== 'inactive'; ) {
      const now = await nextFrame();
      signal.throwIfAborted();
      session.run.search?.(SEARCH_MILLISECONDS);
      if (pace.advance((now - before) / 1000, () => session.step())) draw();
      take.progress((now - start) / 1000 / take.seconds);
      before = now;
    }
  } finally {
    if (recorder.state !== 'inactive') recorder.stop();
    for (const track of stream.getTracks()) track.stop();
  }
  await stopped;
  const [type] = mimeType.split(';');
  const content = new Blob(parts, { type });
  if (content.size === 0) throw new MotionlabError('limit', 'This browser recorded no frames. Save a GIF instead');
  return { extension: type.replace('video/', ''), content };
}
