// Draws the game's quads with WebGL2 and the desktop's own shaders, and renders its text and icons.

const FLOATS = 16; // in a quad
const TRIANGLES = [0, 1, 2, 2, 1, 3]; // the corners of a quad's two
const INPUTS = ["in_ends", "in_form", "in_colour", "in_end_colour"];

/**
 * @param {WebGL2RenderingContext} gl
 * @param {(name: string) => string} shader gives a shader's text
 * @param {Map<string, ImageBitmap>} icons
 */
export function makeSurface(gl, shader, icons) {
  const drawShapes = makeProgram(gl, shader("quad.vert"), shader("shape.frag"));
  const drawStamps = makeProgram(gl, shader("quad.vert"), shader("stamp.frag"));
  const pen = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  let corners = new Float32Array(0);

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  // A quad's corners all have the same `flat` values. Apple's GPUs are slow to take the last one's.
  const provoking = gl.getExtension("WEBGL_provoking_vertex");
  provoking?.provokingVertexWEBGL(provoking.FIRST_VERTEX_CONVENTION_WEBGL);
  gl.enable(gl.SCISSOR_TEST);
  gl.enable(gl.BLEND);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
  for (const place of INPUTS.keys()) {
    gl.enableVertexAttribArray(place);
    gl.vertexAttribPointer(place, 4, gl.FLOAT, false, 4 * FLOATS, 16 * place);
  }

  /** @param {number} quads */
  function makeRoom(quads) {
    corners = new Float32Array(4 * FLOATS * quads);
    const indices = new Uint32Array(6 * quads).map(
      (_, at) => 4 * Math.floor(at / 6) + TRIANGLES[at % 6],
    );
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  }

  /**
   * Sends quads to the graphics card, with a copy of each for each of its four corners.
   * @param {Float32Array} floats
   */
  function upload(floats) {
    const count = floats.length / FLOATS;
    if (4 * floats.length > corners.length) makeRoom(2 * count);
    for (let quad = 0; quad < count; quad++) {
      const first = 4 * FLOATS * quad;
      for (let at = 0; at < 4 * FLOATS; at++) {
        corners[first + at] = floats[FLOATS * quad + (at % FLOATS)];
      }
    }
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STREAM_DRAW, 0, 4 * floats.length);
  }

  /** @type {(red: number, green: number, blue: number) => void} */
  function clear(red, green, blue) {
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  /**
   * Draws a run of batches. Each is a header, then its shapes, and then its stamps.
   * @param {Float32Array} floats
   */
  function drawBatches(floats) {
    upload(floats);
    let quad = 0;
    while (FLOATS * quad < floats.length) {
      const header = readHeader(floats, quad);
      const firstShape = quad + 1;
      const firstStamp = firstShape + header.shapes;
      quad = firstStamp + header.stamps;
      gl.scissor(header.left, header.bottom, header.clipWidth, header.clipHeight);
      if (header.clears) clear(header.red, header.green, header.blue);
      drawShapes(header, firstShape, firstStamp);
      drawStamps(header, firstStamp, quad);
    }
  }

  /** @type {(text: string, face: string, pixels: number) => TextMetrics} */
  function measure(text, face, pixels) {
    pen.font = `${face === "bold" ? "bold " : ""}${pixels}px Game, sans-serif`;
    return pen.measureText(text);
  }

  /** @type {(region: number[], paint: () => void) => void} */
  function write([x, y, width, height], paint) {
    pen.canvas.width = width;
    pen.canvas.height = height;
    paint();
    const alpha = pen.getImageData(0, 0, width, height).data.filter((_, at) => at % 4 === 3);
    const bytes = new Uint8Array(alpha.buffer);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RED, gl.UNSIGNED_BYTE, bytes);
  }

  return {
    /** @param {{toJs(): Uint8Array}} bytes */
    draw: (bytes) => drawBatches(new Float32Array(bytes.toJs().buffer)),
    /** @param {number} wanted */
    newTexture(wanted) {
      const side = Math.min(wanted, gl.getParameter(gl.MAX_TEXTURE_SIZE));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.R8, side, side, 0, gl.RED, gl.UNSIGNED_BYTE, null);
      return side;
    },
    /** @type {(text: string, face: string, pixels: number) => number} */
    advance: (text, face, pixels) => measure(text, face, pixels).width,
    /** @type {(text: string, face: string, pixels: number) => number[]} */
    textBox(text, face, pixels) {
      const ink = measure(text, face, pixels);
      return [
        0 - Math.ceil(ink.actualBoundingBoxLeft + 1),
        0 - Math.ceil(ink.actualBoundingBoxAscent + 1),
        Math.ceil(ink.actualBoundingBoxRight + 1),
        Math.ceil(ink.actualBoundingBoxDescent + 1),
      ];
    },
    /** @type {(text: string, face: string, pixels: number, ...place: number[]) => void} */
    writeText(text, face, pixels, left, top, ...region) {
      write(region, () => {
        measure(text, face, pixels);
        pen.fillText(text, -left, -top);
      });
    },
    /** @type {(name: string, ...region: number[]) => void} */
    writeIcon(name, ...region) {
      write(region, () => {
        pen.imageSmoothingQuality = "high";
        pen.drawImage(/** @type {ImageBitmap} */ (icons.get(name)), 0, 0, region[2], region[3]);
      });
    },
  };
}

/**
 * Reads the header of a batch, which has the place of one quad. pong/ui/web_page.py packs it.
 * @param {Float32Array} floats
 * @param {number} quad
 */
function readHeader(floats, quad) {
  let at = FLOATS * quad;
  const next = () => floats[at++];
  return {
    width: next(), // of the window
    height: next(),
    x: next(), // of the origin
    y: next(),
    red: next(), // of the veil
    green: next(),
    blue: next(),
    dim: next(),
    scale: next(),
    shapes: next(),
    stamps: next(),
    left: next(), // of the clip
    bottom: next(),
    clipWidth: next(),
    clipHeight: next(),
    clears: next(),
  };
}

/**
 * Compiles two shaders, and returns a function that draws a range of the uploaded quads with them.
 * @type {(gl: WebGL2RenderingContext, vertex: string, fragment: string) =>
 *   (header: ReturnType<typeof readHeader>, first: number, end: number) => void}
 */
function makeProgram(gl, vertex, fragment) {
  const program = gl.createProgram();
  for (const [kind, text] of /** @type {const} */ ([
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(
      shader,
      text.replace("#version 330", "#version 300 es\nprecision highp float;"),
    );
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  for (const [place, name] of INPUTS.entries()) gl.bindAttribLocation(program, place, name);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error(`the shaders failed: ${gl.getProgramInfoLog(program)}`);
  }
  const [size, origin, veil, scale] = ["window", "origin", "veil", "scale"].map((name) =>
    gl.getUniformLocation(program, name),
  );
  return (header, first, end) => {
    if (first === end) return;
    gl.useProgram(program);
    gl.uniform2f(size, header.width, header.height);
    gl.uniform2f(origin, header.x, header.y);
    gl.uniform4f(veil, header.red, header.green, header.blue, header.dim);
    gl.uniform1f(scale, header.scale);
    gl.drawElements(gl.TRIANGLES, 6 * (end - first), gl.UNSIGNED_INT, 24 * first);
  };
}
