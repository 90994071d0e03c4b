#version 330
// Covers each pixel by its distance from the shape's edge: smooth at any size, with no multisampling.

in vec2 local;
in vec4 colour;
flat in vec4 form;
flat in vec2 extent;

out vec4 fragment;

const float GLOW = 1.0, BOX = 2.0;
const float TINT = 0.14;

void main() {
    float kind = form.w;
    float along = clamp(local.x, 0.0, extent.x);
    vec2 away = vec2(local.x - along, local.y);
    float radius = mix(form.x, form.y, along / max(extent.x, 0.001));
    if (kind == BOX) {
        away = abs(local) - extent + form.x;
        radius = form.x - min(max(away.x, away.y), 0.0);
        away = max(away, 0.0);
    }
    float depth = radius - length(away);
    float cover = clamp(depth + 0.5, 0.0, 1.0);
    float hollow = form.z > 0.0 ? 1.0 : form.z < 0.0 ? 1.0 - TINT : 0.0;
    cover -= hollow * clamp(depth + 0.5 - max(abs(form.z), 1.0), 0.0, 1.0);
    if (kind == GLOW) {
        float nearness = max(depth, 0.0) / radius;
        cover = nearness * nearness * nearness;
    }
    fragment = vec4(colour.rgb, clamp(colour.a, 0.0, 1.0) * cover);
}
