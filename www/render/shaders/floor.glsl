// The floor of a box, or the soft shadow of each sphere on it.

uniform vec3 halfSides;
uniform bool isShadow;
uniform vec4 tint;

VARYING vec2 place;
VARYING vec2 inQuad;
VARYING float strength;

#ifdef VERTEX
in vec3 center;
in float radius;

void main() {
  float height = (center.z + halfSides.z - radius) / (2.0 * halfSides.z);
  inQuad = corner();
  place = isShadow ? center.xy + corner() * radius * (1.4 + 1.2 * height) : corner() * halfSides.xy;
  strength = 1.0 / (1.0 + 4.0 * height);
  gl_Position = projection * view * vec4(place, -halfSides.z, 1.0);
}
#else
void main() {
  if (any(greaterThan(abs(place), 1.001 * halfSides.xy))) discard;
  pixel = vec4(tint.rgb, tint.a * (isShadow ? strength * (1.0 - smoothstep(0.2, 1.0, length(inQuad))) : 1.0));
}
#endif
