#version 330
// Text and icons. Apart from shape.frag, as software OpenGL would fetch a texel for every shape's pixel.

uniform sampler2D stamps;

in vec2 local;
in vec4 colour;

out vec4 fragment;

void main() {
    fragment = vec4(colour.rgb, colour.a * texelFetch(stamps, ivec2(local), 0).r);
}
