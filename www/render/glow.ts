// Bloom for dots: they are drawn to a texture, whose mipmaps are the blur.

import type { Painter } from './gl.js';
import glowShader from './shaders/glow.glsl';
import type { Surface } from './surface.js';

/** The radius of the blur, in CSS pixels. */
const REACH = 4;

interface Layer {
  gl: WebGL2RenderingContext;
  texture: WebGLTexture;
  target: WebGLFramebuffer;
  across: number;
  down: number;
}

export class Glow {
  private layer: Layer | undefined;

  /** Shows what `draw` draws, with a glow whose `strength` is from 0 to 1. */
  paint(painter: Painter, { ratio, palette }: Surface, strength: number, draw: () => void): void {
    const { gl } = painter;
    const [across, down] = painter.shared.screen as number[];
    const reach = Math.max(2, REACH * ratio);
    const { texture, target } = this.layerOf(gl, across, down, 1 + Math.round(Math.log2(reach)));
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    try {
      gl.clearBufferfv(gl.COLOR, 0, [0, 0, 0, 0]);
      gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
      draw();
    } finally {
      // The context is shared with the page's other pictures.
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    }
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    painter.quads(glowShader, 1, [], { reach, strength: 0.8 * strength, heat: palette.isDark ? 0.45 : 0 });
    gl.bindTexture(gl.TEXTURE_2D, null);
  }

  free(): void {
    this.layer?.gl.deleteFramebuffer(this.layer.target);
    this.layer?.gl.deleteTexture(this.layer.texture);
    this.layer = undefined;
  }

  private layerOf(gl: WebGL2RenderingContext, across: number, down: number, levels: number): Layer {
    if (this.layer?.gl === gl && this.layer.across === across && this.layer.down === down) return this.layer;
    this.free();
    const [texture, target] = [gl.createTexture(), gl.createFramebuffer()];
    const mostLevels = 1 + Math.floor(Math.log2(Math.max(across, down)));
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, Math.min(levels, mostLevels), gl.RGBA8, across, down);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.bindTexture(gl.TEXTURE_2D, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    this.layer = { gl, texture, target, across, down };
    return this.layer;
  }
}
