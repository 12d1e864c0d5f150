// Draws shapes side by side in WebGL, and lets the reader turn them. The projection is parallel, so one
// scale bar holds for every pane, at any depth and from any side.

const VERTEX_SHADER = `#version 300 es
  uniform mat3 turn;
  uniform vec3 middle, zoom;
  layout(location = 0) in vec3 point;
  layout(location = 1) in vec3 normal;
  layout(location = 2) in vec3 colour;
  out vec3 facing, tint;
  void main() {
    gl_Position = vec4(zoom * (turn * (point - middle)), 1);
    facing = turn * normal;
    tint = colour;
  }`;
const FRAGMENT_SHADER = `#version 300 es
  precision mediump float;
  in vec3 facing, tint;
  out vec4 pixel;
  void main() {
    vec3 n = normalize(facing);
    pixel = vec4(tint * (0.42 + 0.3 * abs(n.z) + 0.36 * max(0.0, dot(n, vec3(-0.45, 0.6, 0.66)))), 1);
  }`;
// Where the shape's x, y and z point: to the right, up, and towards the reader.
const SIDES = {
  side: [[1, 0, 0], [0, 0, -1], [0, 1, 0]],
  above: [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
  end: [[0, 0, -1], [-1, 0, 0], [0, 1, 0]],
};

function createView(canvas, faces, onScale) {
  const gl = canvas.getContext("webgl2");
  if (!gl) return null;
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source), gl.compileShader(shader), gl.attachShader(program, shader);
  }
  gl.linkProgram(program), gl.useProgram(program), gl.enable(gl.DEPTH_TEST);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, faces, gl.STATIC_DRAW);
  const buffers = [0, 1, 2].map(() => gl.createBuffer()), uniform = name => gl.getUniformLocation(program, name);
  let panes = [], room = [1, 1], turn = SIDES.side, zoom = 1;

  function draw() {
    const width = canvas.clientWidth / panes.length, height = canvas.clientHeight;
    const pixels = zoom * Math.min(width / room[0], height / room[1]);  // in one of the scans' units
    canvas.width = canvas.clientWidth * devicePixelRatio, canvas.height = height * devicePixelRatio;
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix3fv(uniform("turn"), false, turn.flat());
    gl.uniform3f(uniform("zoom"), 2 * pixels / width, 2 * pixels / height, -1 / room[0]);
    panes.forEach(({shape, colours}, number) => {
      [shape.points, shape.normals, colours].forEach((values, place) => {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffers[place]), gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW);
        gl.enableVertexAttribArray(place), gl.vertexAttribPointer(place, 3, gl.FLOAT, false, 0, 0);
      });
      gl.uniform3fv(uniform("middle"), shape.middle);
      gl.viewport(number * canvas.width / panes.length, 0, canvas.width / panes.length, canvas.height);
      gl.drawElements(gl.TRIANGLES, faces.length, gl.UNSIGNED_INT, 0);
    });
    onScale(pixels);
  }

  function turnBy(right, down) {
    const spun = (a, b, by) => [a * Math.cos(by) + b * Math.sin(by), b * Math.cos(by) - a * Math.sin(by)];
    turn = turn.map(([x, y, z]) => ([x, z] = spun(x, z, right), [z, y] = spun(z, y, down), [x, y, z]));
    draw();
  }
  function zoomBy(factor) {
    zoom = Math.min(20, Math.max(0.25, zoom * factor));
    draw();
  }

  let held = null;
  canvas.onpointerdown = event => canvas.setPointerCapture((held = event).pointerId);
  canvas.onlostpointercapture = () => held = null;
  canvas.onpointermove = event => {
    if (event.pointerId !== held?.pointerId) return;
    turnBy((event.clientX - held.clientX) / 100, (event.clientY - held.clientY) / 100);
    held = event;
  };
  canvas.onwheel = event => event.ctrlKey && (event.preventDefault(), zoomBy(0.995 ** event.deltaY));
  onArrows(canvas, (right, down) => turnBy(right * Math.PI / 12, down * Math.PI / 12));
  new ResizeObserver(() => panes.length && draw()).observe(canvas);
  return {
    zoomBy,
    lookFrom: side => (turn = SIDES[side], zoom = 1, draw()),
    // `space` is the width and height that each pane must hold, in the scans' units.
    show: (shown, space) => (panes = shown, room = space, draw()),
  };
}

// A colour for each of `values`, on a scale of `colours` at equal steps from `low` to `high`.
function coloured(values, {colours, low, high}) {
  const stops = colours.map(colour => [1, 3, 5].map(at => parseInt(colour.slice(at, at + 2), 16) / 255));
  const all = new Float32Array(3 * values.length), last = stops.length - 1;
  values.forEach((value, i) => {
    const at = last * Math.min(1, Math.max(0, (value - low) / (high - low))), below = Math.floor(at);
    all.set(mixed(stops[below], stops[Math.ceil(at)], at - below), 3 * i);
  });
  return all;
}
