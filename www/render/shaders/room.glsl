// One face of a box, the ground that it stands on, or the soft shadow of each sphere on that face.

// `LOOK` is fixed when this is compiled, since a software rasterizer would pay for every branch in every pixel.
const int FACE = 0;
const int GROUND = 1;
const int SHADOW = 2;

// The face's two axes, its normal into the box, and the box's half sides along those three.
uniform vec3 axisU;
uniform vec3 axisV;
uniform vec3 inward;
uniform vec3 halfSides;
uniform vec4 tint;
uniform vec4 lineTint;
// The distance between the lines of the grid, and how far the ground reaches.
uniform float pitch;
uniform float reach;

VARYING vec2 place;
VARYING vec2 inQuad;
VARYING float strength;

#ifdef VERTEX
in vec3 center;
in float radius;

void main() {
  inQuad = corner();
  place = corner() * (LOOK == GROUND ? vec2(reach) : halfSides.xy);
  strength = 1.0;
  if (LOOK == SHADOW) {
    // The light is overhead, so a shadow on the floor lasts. On a wall there is only the occlusion of a sphere near by.
    float gap = max(dot(center, inward) + halfSides.z - radius, 0.0);
    float height = inward.z > 0.5 ? gap / (2.0 * halfSides.z) : gap / (5.0 * radius);
    strength = inward.z > 0.5 ? 1.0 / (1.0 + 1.5 * height) : 0.8 * max(1.0 - height, 0.0);
    float size = strength > 0.0 ? radius * (1.5 + 0.9 * height) : 0.0;
    place = vec2(dot(center, axisU), dot(center, axisV)) + corner() * size;
  }
  gl_Position = projection * view * vec4(place.x * axisU + place.y * axisV - halfSides.z * inward, 1.0);
}
#else
void main() {
  // Negative inside the face.
  vec2 beyond = abs(place) - halfSides.xy;
  if (LOOK == SHADOW) {
    float cover = max(beyond.x, beyond.y) < 0.0 ? 1.0 - smoothstep(0.15, 1.0, length(inQuad)) : 0.0;
    pixel = vec4(tint.rgb, tint.a * strength * cover);
    return;
  }
  vec2 cell = place / pitch;
  vec2 toLine = abs(fract(cell + 0.5) - 0.5) / max(fwidth(cell), 1e-6);
  vec3 color = mix(tint.rgb, lineTint.rgb, lineTint.a * max(1.0 - min(toLine.x, toLine.y) / screen.z, 0.0));
  if (LOOK == GROUND) {
    float fade = max(1.0 - dot(inQuad, inQuad), 0.0);
    pixel = vec4(mix(background, color, fade * fade), 1.0);
  } else {
    // Less light reaches the corners of a room.
    vec2 open = smoothstep(0.0, 1.5 * pitch, -beyond);
    pixel = vec4(color * mix(tint.a, 1.0, open.x * open.y), 1.0);
  }
}
#endif
