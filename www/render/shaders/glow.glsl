// A layer of dots over a blurred copy of itself, which shows the density of dots that are too small to count.

uniform sampler2D layer;
// The blur's radius in device pixels, and how strongly it shows.
uniform float reach;
uniform float strength;
// How far the densest places turn toward white.
uniform float heat;
VARYING vec2 at;

#ifdef VERTEX
void main() {
  at = 0.5 + 0.5 * corner();
  gl_Position = vec4(corner(), 0.0, 1.0);
}
#else
void main() {
  // Four samples of a mipmap, on a turned square, hide the edges of its texels. All colours are premultiplied.
  vec2 arm = vec2(0.3, 0.7) * reach;
  vec2 a = arm / screen.xy;
  vec2 b = vec2(-arm.y, arm.x) / screen.xy;
  float level = floor(log2(reach) + 0.5);
  vec4 blur = textureLod(layer, at + a, level) + textureLod(layer, at - a, level);
  blur = 0.25 * (blur + textureLod(layer, at + b, level) + textureLod(layer, at - b, level));
  vec4 dots = texelFetch(layer, ivec2(gl_FragCoord.xy), 0);
  float opacity = strength * blur.a / (blur.a + 0.3);
  pixel = dots + (1.0 - dots.a) * opacity * blur / max(blur.a, 0.004);
  pixel.rgb = mix(pixel.rgb, pixel.aaa, heat * strength * blur.a * blur.a);
}
#endif
