#version 330
// Makes one snug quad for each shape. All that follows is in window pixels, y down.

uniform vec2 window;
uniform vec2 origin;  // of the layer that is being drawn
uniform float scale;
uniform vec4 veil;  // a colour, and how far everything is dimmed towards it

in vec4 in_ends;
in vec4 in_form;  // two sizes, the outline's width (below 0 for a tinted inside), the kind
in vec4 in_colour;
in vec4 in_end_colour;

out vec2 local;
out vec4 colour;
flat out vec4 form;
flat out vec2 extent;

const float GLOW = 1.0, BOX = 2.0, STAMP = 3.0, BAND = 4.0;
const float EDGE = 1.0;  // room for antialiasing

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);  // (0, 0) to (1, 1)
    vec2 start = origin + in_ends.xy * scale, end = origin + in_ends.zw * scale, pixel;
    float kind = in_form.w, share;
    form = vec4(in_form.xyz * scale, kind);

    if (kind == STAMP) {  // texel for pixel, so that text stays crisp
        extent = in_end_colour.zw;
        pixel = floor(start + 0.5) + in_ends.zw + corner * extent;
        local = in_end_colour.xy + corner * extent;
        share = 0.0;
    } else if (kind == BOX) {
        start = floor(start + 0.5);
        end = max(floor(end + 0.5), start + 1.0);
        extent = (end - start) / 2.0;
        local = (corner * 2.0 - 1.0) * extent;
        pixel = start + extent + local;
        share = 0.0;
    } else {
        float span = distance(start, end);
        vec2 along = span > 0.0 ? (end - start) / span : vec2(1.0, 0.0);
        float reach = max(form.x, form.y) + EDGE;
        if (kind == GLOW) reach *= 0.85;  // the rest is too faint to see, and costs as much
        extent = vec2(span, 0.0);
        vec2 margin = vec2(kind == BAND ? 0.0 : reach, reach);  // a band has square ends
        local = mix(-margin, extent + margin, corner);
        pixel = start + along * local.x + vec2(-along.y, along.x) * local.y;
        share = span > 0.0 ? local.x / span : 0.0;
    }
    colour = mix(in_colour, in_end_colour, share);
    colour.rgb = mix(colour.rgb, veil.rgb, veil.a);
    gl_Position = vec4((pixel / window * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
