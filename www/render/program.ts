import { MotionlabError } from '../api/index.js';
import common from './shaders/common.glsl';

export type Uniforms = Record<string, number | boolean | ArrayLike<number>>;

interface Uniform {
  name: string;
  type: number;
  location: WebGLUniformLocation | null;
  /** The numbers that the program has for it. */
  held: Float32Array;
}

/** Copies `value` into what a uniform holds, and returns whether that has changed. */
function update(uniform: Uniform, value: ArrayLike<number>): boolean {
  let hasChanged = uniform.held.length !== value.length;
  if (hasChanged) uniform.held = new Float32Array(value.length);
  const { held } = uniform;
  for (let i = 0; i < held.length; i++) {
    hasChanged ||= held[i] !== Math.fround(value[i]);
    held[i] = value[i];
  }
  return hasChanged;
}

/** A compiled shader, whose text holds both stages, told apart by `VERTEX`. */
export class Program {
  private readonly handle: WebGLProgram;
  private readonly gl: WebGL2RenderingContext;
  private readonly uniforms: Uniform[] = [];
  private readonly locations = new Map<string, number>();

  constructor(gl: WebGL2RenderingContext, shader: string) {
    this.gl = gl;
    this.handle = gl.createProgram();
    let log = '';
    for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
      const stage = gl.createShader(type);
      if (!stage) return;
      gl.shaderSource(
        stage,
        `#version 300 es\n${type === gl.VERTEX_SHADER ? '#define VERTEX' : ''}\n${common}\n${shader}`,
      );
      gl.compileShader(stage);
      gl.attachShader(this.handle, stage);
      log += gl.getShaderInfoLog(stage);
    }
    gl.linkProgram(this.handle);
    if (!gl.getProgramParameter(this.handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new MotionlabError(
        'not-initialized',
        `WebGL2 refused a shader: ${log}${gl.getProgramInfoLog(this.handle)}`,
      );
    }
    for (let i = 0; i < gl.getProgramParameter(this.handle, gl.ACTIVE_UNIFORMS); i++) {
      const { name = '', type = 0 } = gl.getActiveUniform(this.handle, i) ?? {};
      const location = gl.getUniformLocation(this.handle, name);
      this.uniforms.push({ name: name.replace('[0]', ''), type, location, held: new Float32Array() });
    }
  }

  locationOf(attribute: string): number {
    const location = this.locations.get(attribute) ?? this.gl.getAttribLocation(this.handle, attribute);
    this.locations.set(attribute, location);
    return location;
  }

  /**
   * `values` override `shared`, and those that the shader does not use are ignored. Only what has changed is sent.
   * A sampler reads the texture that is bound.
   */
  use(shared: Uniforms, values: Uniforms): void {
    const { gl } = this;
    gl.useProgram(this.handle);
    for (const uniform of this.uniforms) {
      const value = values[uniform.name] ?? shared[uniform.name];
      if (value === undefined || !update(uniform, typeof value === 'object' ? value : [Number(value)])) continue;
      const { type, location, held } = uniform;
      if (typeof value !== 'object') gl[type === gl.FLOAT ? 'uniform1f' : 'uniform1i'](location, Number(value));
      else if (type === gl.FLOAT_VEC2) gl.uniform2fv(location, held);
      else if (type === gl.FLOAT_VEC3) gl.uniform3fv(location, held);
      else if (type === gl.FLOAT_VEC4) gl.uniform4fv(location, held);
      else gl.uniformMatrix4fv(location, false, held);
    }
  }
}
