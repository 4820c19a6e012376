// A segment is a quad that keeps its width on screen. WebGL's own lines are one device pixel wide.

// Pixels from the middle of the line, times w. Dividing by w again undoes the perspective interpolation.
VARYING vec2 across;
VARYING vec4 paint;
VARYING float halfWidth;

#ifdef VERTEX
in vec3 from;
in vec3 to;
#ifdef TRAILS
uniform vec4 color;
uniform float width;
// The number of trails, and the points in a whole one. The segments come newest first, a row of all trails at a time.
uniform vec2 trails;

float fading() {
  return 1.0 - float(1 + gl_InstanceID / int(trails.x)) / trails.y;
}
#else
in vec4 color;
in float width;

float fading() {
  return 1.0;
}
#endif

vec4 inFront(vec4 end, vec4 other) {
  float depth = end.z + end.w;
  return depth >= 0.0 ? end : mix(end, other, min(depth / (depth - other.z - other.w), 1.0));
}

void main() {
  vec4 first = projection * view * vec4(from, 1.0);
  vec4 second = projection * view * vec4(to, 1.0);
  vec4 a = inFront(first, second);
  vec4 b = inFront(second, first);
  vec2 along = (b.xy / b.w - a.xy / a.w) * screen.xy;
  vec2 side = vec2(-along.y, along.x) / max(length(along), 1e-6);
  vec4 end = corner().x < 0.0 ? a : b;
  halfWidth = 0.5 * width * screen.z;
  across = vec2(corner().y * (halfWidth + 1.0), 1.0) * end.w;
  paint = vec4(color.rgb, color.a * fading() * (1.0 - 0.75 * haze(end.w)));
  gl_Position = end + vec4(2.0 * side * across.x / screen.xy, 0.0, 0.0);
}
#else
void main() {
  pixel = vec4(paint.rgb, paint.a * clamp(halfWidth + 0.5 - abs(across.x / across.y), 0.0, 1.0));
}
#endif
