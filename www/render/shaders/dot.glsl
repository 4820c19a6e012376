// A disc is a single point, which a million of them need: a quad is four times the vertices.

// Device pixels: the origin, and one unit.
uniform vec3 place;
// In device pixels.
uniform float radius;
uniform vec3 colors[8];
VARYING vec3 paint;

// A disc too small to draw is a pixel that is as opaque as the disc would have made it.
float side() {
  return radius < 0.7 ? 1.0 : 2.0 * radius + 1.0;
}

#ifdef VERTEX
layout(location = 0) in vec2 position;
layout(location = 1) in float kind;

void main() {
  paint = colors[int(kind) & 7];
  gl_PointSize = side();
  gl_Position = vec4((2.0 * (place.xy + position * place.z) / screen.xy - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
#else
void main() {
  float cover = radius < 0.7 ? 0.2 + 4.0 * radius * radius : radius + 0.5 - length(gl_PointCoord - 0.5) * side();
  pixel = vec4(paint, clamp(cover, 0.0, 1.0));
}
#endif
