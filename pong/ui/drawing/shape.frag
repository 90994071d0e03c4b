#version 330
// Covers each pixel by its distance from the shape's edge: smooth at any size, with no multisampling.

uniform sampler2D stamps;
uniform vec4 veil;  // a colour, and how far everything is dimmed towards it

in vec2 local;
in vec4 colour;
flat in vec4 form;
flat in vec2 extent;

out vec4 fragment;

const float GLOW = 1.0, BOX = 2.0, STAMP = 3.0;

void main() {
    float kind = form.w, cover;
    if (kind == STAMP) {
        cover = texelFetch(stamps, ivec2(local), 0).r;
    } else {
        float along = clamp(local.x, 0.0, extent.x);
        vec2 away = vec2(local.x - along, local.y);
        float radius = mix(form.x, form.y, along / max(extent.x, 0.001));
        if (kind == BOX) {
            away = abs(local) - extent + form.x;
            radius = form.x - min(max(away.x, away.y), 0.0);
            away = max(away, 0.0);
        }
        float depth = radius - length(away);
        cover = clamp(depth + 0.5, 0.0, 1.0);
        if (form.z > 0.0) cover -= clamp(depth + 0.5 - max(form.z, 1.0), 0.0, 1.0);
        if (kind == GLOW) {
            float nearness = max(depth, 0.0) / radius;
            cover = nearness * nearness * nearness;
        }
    }
    vec4 paint = clamp(colour, 0.0, 1.0);
    fragment = vec4(mix(paint.rgb, veil.rgb, veil.a), paint.a * cover);
}
