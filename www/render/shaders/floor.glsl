// The floor of a cube, or the soft shadow of each sphere on it.

uniform float halfSide;
uniform bool isShadow;
uniform vec4 tint;

VARYING vec2 place;
VARYING vec2 inQuad;
VARYING float strength;

#ifdef VERTEX
in vec3 center;
in float radius;

void main() {
  float height = (center.z + halfSide - radius) / (2.0 * halfSide);
  inQuad = corner();
  place = isShadow ? center.xy + corner() * radius * (1.4 + 1.2 * height) : corner() * halfSide;
  strength = 1.0 / (1.0 + 4.0 * height);
  gl_Position = projection * view * vec4(place, -halfSide, 1.0);
}
#else
void main() {
  if (max(abs(place.x), abs(place.y)) > 1.001 * halfSide) discard;
  pixel = vec4(tint.rgb, tint.a * (isShadow ? strength * (1.0 - smoothstep(0.2, 1.0, length(inQuad))) : 1.0));
}
#endif
