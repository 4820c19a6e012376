// A sphere is one quad. Each pixel casts a ray at it, and so gets the exact outline, normal and depth.

// In the camera's frame, so that the light moves with it.
const vec3 LIGHT = normalize(vec3(-0.45, 0.65, 0.65));

#ifdef OCCLUDERS
// The few other spheres that shade this one most.
const int CHOSEN = 5;
VARYING vec4 chosen[CHOSEN];
#endif
VARYING vec3 onQuad;
VARYING vec4 ball;
VARYING vec3 paint;
#ifdef MARKED
// Two of the sphere's own axes, in the camera's frame.
VARYING vec3 ownX;
VARYING vec3 ownY;
#endif

#ifdef VERTEX
in vec3 center;
in float radius;
in vec3 color;
#ifdef MARKED
in vec4 turn;

vec3 turned(vec3 axis) {
  return mat3(view) * (axis + 2.0 * cross(turn.xyz, cross(turn.xyz, axis) + turn.w * axis));
}
#endif

#ifdef OCCLUDERS
uniform vec4 occluders[OCCLUDERS];
uniform int occluderCount;

void chooseOccluders(vec3 middle) {
  // An insertion sort, which keeps one more than is used.
  vec4 best[CHOSEN + 1];
  float merits[CHOSEN + 1];
  for (int k = 0; k <= CHOSEN; k++) {
    best[k] = vec4(0.0);
    merits[k] = 0.0;
  }
  for (int i = 0; i < occluderCount; i++) {
    vec4 other = occluders[i];
    vec3 to = other.xyz - middle;
    float squared = max(dot(to, to), 1e-12);
    // One that stands toward the light casts a shadow, and so counts for more.
    float toward = max(dot(to, LIGHT), 0.0) * inversesqrt(squared);
    float merit = i == gl_InstanceID ? 0.0 : other.w * other.w / squared * (1.0 + 8.0 * toward * toward);
    for (int k = 0; k <= CHOSEN; k++) {
      if (merit <= merits[k]) continue;
      vec4 displaced = best[k];
      float itsMerit = merits[k];
      best[k] = other;
      merits[k] = merit;
      other = displaced;
      merit = itsMerit;
    }
  }
  // One that is about to lose its place shrinks first, so that no shadow jumps.
  for (int k = 0; k < CHOSEN; k++) {
    float margin = 1.0 - merits[CHOSEN] / max(merits[k], 1e-12);
    chosen[k] = vec4(best[k].xyz, best[k].w * min(4.0 * margin, 1.0));
  }
}
#endif

void main() {
  vec3 middle = (view * vec4(center, 1.0)).xyz;
  float away = length(middle);
  float onePixel = 2.0 * away / (projection[1][1] * screen.y);
  float reach = radius * away / sqrt(max(away * away - radius * radius, 1e-6)) + 1.5 * onePixel;
  vec3 right = normalize(cross(middle, vec3(0.0, 1.0, 0.0)));
  onQuad = middle + (right * corner().x + cross(right, middle / away) * corner().y) * reach;
  ball = vec4(middle, radius);
  paint = color;
#ifdef OCCLUDERS
  chooseOccluders(middle);
#endif
#ifdef MARKED
  ownX = turned(vec3(1.0, 0.0, 0.0));
  ownY = turned(vec3(0.0, 1.0, 0.0));
#endif
  // A sphere that holds the camera is left out.
  gl_Position = away > 1.05 * radius ? projection * vec4(onQuad, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
#else
#ifdef OCCLUDERS
// The shares of the sky, and of the light, that reach a point past the other spheres.
vec2 exposure(vec3 point, vec3 normal) {
  vec2 open = vec2(1.0);
  for (int k = 0; k < CHOSEN; k++) {
    vec3 to = chosen[k].xyz - point;
    float size = chosen[k].w;
    float squared = dot(to, to);
    // A sphere covers (size / distance)^2 of the sky that faces it.
    float facing = dot(normal, to) * inversesqrt(squared);
    open.x *= 1.0 - clamp(facing, 0.0, 1.0) * min(size * size / squared, 1.0);
    // The shadow's edge softens with distance, until no shadow is left.
    float ahead = dot(to, LIGHT);
    float miss = sqrt(max(squared - ahead * ahead, 0.0));
    float blur = 0.3 * max(ahead, 1e-6);
    float shadow = smoothstep(-blur, blur, size - miss) * min(size / blur, 1.0);
    open.y *= ahead > 0.0 ? 1.0 - shadow : 1.0;
  }
  return open;
}
#else
vec2 exposure(vec3 point, vec3 normal) {
  return vec2(1.0);
}
#endif

void main() {
  vec3 ray = normalize(onQuad);
  float along = dot(ray, ball.xyz);
  float miss = length(ball.xyz - ray * along);
  float cover = clamp((ball.w - miss) / max(fwidth(miss), 1e-9) + 0.5, 0.0, 1.0);
  if (cover <= 0.0) discard;
  vec3 hit = ray * (along - sqrt(max(ball.w * ball.w - miss * miss, 0.0)));
  vec3 normal = normalize(hit - ball.xyz);

  float lit = max((dot(normal, LIGHT) + 0.15) / 1.15, 0.0);
  float rim = pow(1.0 - clamp(dot(normal, -ray), 0.0, 1.0), 3.0);
  float shine = max(dot(normal, normalize(LIGHT - ray)), 0.0);
  vec3 ambient = 0.07 + 0.05 * normal.y + 0.17 * background;
  vec3 skin = paint;
#ifdef MARKED
  // Every other octant is paler, which shows a turn about any axis.
  vec3 own = vec3(dot(normal, ownX), dot(normal, ownY), dot(normal, cross(ownX, ownY)));
  vec3 sides = clamp(own * ball.w / max(fwidth(miss), 1e-9), -1.0, 1.0);
  skin = mix(0.9 * paint, mix(paint, vec3(1.0), 0.6), 0.5 + 0.5 * sides.x * sides.y * sides.z);
#endif
  vec2 open = exposure(hit, normal);
  vec3 direct = 0.85 * lit * lit * skin * skin + 0.55 * pow(shine, 90.0) + 0.04 * pow(shine, 12.0);
  vec3 light = open.x * (skin * skin * (ambient + 0.3 * rim) + mix(0.3, 1.0, open.y) * direct);
  pixel = vec4(mix(sqrt(light), background, 0.5 * haze(-hit.z)), cover);

  vec4 clip = projection * vec4(hit, 1.0);
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
}
#endif
