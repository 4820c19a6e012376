// A disc that faces the camera, for each sphere: a dark halo on whatever lies behind it, or the far side of a glass globe.

uniform bool isGlass;
uniform vec4 tint;
uniform vec4 rimTint;

// In radii.
VARYING vec2 offset;

const float HALO = 1.55;

#ifdef VERTEX
in vec3 center;
in float radius;

void main() {
  vec3 middle = (view * vec4(center, 1.0)).xyz;
  float away = length(middle);
  float outline = radius * away / sqrt(max(away * away - radius * radius, 1e-6));
  vec3 right = normalize(cross(middle, vec3(0.0, 1.0, 0.0)));
  offset = corner() * (isGlass ? 1.02 : HALO);
  vec3 point = middle + (right * offset.x + cross(right, middle / away) * offset.y) * outline;
  gl_Position = away > 1.05 * radius ? projection * vec4(point, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
#else
void main() {
  float across = length(offset);
  if (isGlass) {
    // The light comes from the upper left, and so falls on the lower right of the inside.
    float lit = 1.0 - smoothstep(0.0, 1.5, length(offset - vec2(0.3, -0.4)));
    vec4 glass = mix(vec4(tint.rgb, tint.a * (0.55 + 0.45 * lit)), rimTint, pow(min(across, 1.0), 14.0));
    pixel = vec4(glass.rgb, glass.a * clamp((1.0 - across) / max(fwidth(across), 1e-6) + 0.5, 0.0, 1.0));
  } else {
    float near = 1.0 - smoothstep(0.6, HALO, across);
    pixel = vec4(tint.rgb, tint.a * near * near);
  }
}
#endif
