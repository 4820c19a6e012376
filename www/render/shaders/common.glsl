precision highp float;

uniform mat4 view;
uniform mat4 projection;
uniform vec3 background;
// Where the haze begins, and the depth over which it thickens.
uniform vec2 hazeRange;
// The canvas in device pixels, and the device pixels in a CSS pixel.
uniform vec3 screen;

float haze(float depth) {
  return clamp((depth - hazeRange.x) / hazeRange.y, 0.0, 1.0);
}

// No varying is declared flat, even where all corners agree: ANGLE emulates that slowly on Metal and Direct3D.
#ifdef VERTEX
#define VARYING out
// A quad is a strip of four vertices, from (-1, -1) to (1, 1).
vec2 corner() {
  return vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
}
#else
#define VARYING in
out vec4 pixel;
#endif
