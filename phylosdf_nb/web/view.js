// Draws shapes side by side in WebGL, and lets the reader turn and move them. The projection is parallel, so
// one scale bar holds for every pane, at any depth and from any side.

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

// Gives `gl` its shaders and the triangles, and returns its buffers of vertices and a finder of its uniforms.
function prepare(gl, faces) {
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source), gl.compileShader(shader), gl.attachShader(program, shader);
  }
  gl.linkProgram(program), gl.useProgram(program), gl.enable(gl.DEPTH_TEST);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, faces, gl.STATIC_DRAW);
  return {buffers: [0, 1, 2].map(() => gl.createBuffer()), uniform: name => gl.getUniformLocation(program, name)};
}

// `onScale` takes the pixels in one of the scans' units, and `onLost` whether the browser has taken WebGL away.
function createView(canvas, faces, onScale, onLost) {
  const gl = canvas.getContext("webgl2", {preserveDrawingBuffer: true});  // or a printed page would be blank
  if (!gl) return null;
  let {buffers, uniform} = prepare(gl, faces);
  let panes = [], room = [1, 1], turn = SIDES.side, zoom = 1, pixels = 1;
  let focus = [0, 0, 0];  // the point that the view turns about, from the shape's middle, in widths of `room`

  function draw() {
    if (!panes.length || gl.isContextLost()) return;
    const width = canvas.clientWidth / panes.length, height = canvas.clientHeight;
    pixels = zoom * Math.min(width / room[0], height / room[1]);
    canvas.width = canvas.clientWidth * devicePixelRatio, canvas.height = height * devicePixelRatio;
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix3fv(uniform("turn"), false, turn.flat());
    gl.uniform3f(uniform("zoom"), 2 * pixels / width, 2 * pixels / height, -0.5 / room[0]);
    panes.forEach(({shape, colours}, number) => {
      [shape.points, shape.normals, colours].forEach((values, place) => {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffers[place]), gl.bufferData(gl.ARRAY_BUFFER, values, gl.STREAM_DRAW);
        gl.enableVertexAttribArray(place), gl.vertexAttribPointer(place, 3, gl.FLOAT, false, 0, 0);
      });
      gl.uniform3fv(uniform("middle"), shape.middle.map((middle, k) => middle + room[0] * focus[k]));
      gl.viewport(number * canvas.width / panes.length, 0, canvas.width / panes.length, canvas.height);
      gl.drawElements(gl.TRIANGLES, faces.length, gl.UNSIGNED_INT, 0);
    });
    onScale(pixels);
  }

  // Each takes pixels to the right and down.
  function turnBy(right, down) {
    const spun = (a, b, by) => [a * Math.cos(by) + b * Math.sin(by), b * Math.cos(by) - a * Math.sin(by)];
    turn = turn.map(([x, y, z]) => ([x, z] = spun(x, z, right / 100), [z, y] = spun(z, y, down / 100), [x, y, z]));
    draw();
  }
  function panBy(right, down) {
    focus = focus.map((at, k) => Math.min(0.5, Math.max(-0.5, at - dot(turn[k], [right, -down, 0]) / pixels / room[0])));
    draw();
  }
  function zoomBy(factor) {
    zoom = Math.min(20, Math.max(0.25, zoom * factor));
    draw();
  }

  const held = new Map();  // the last event of each finger, or of the mouse
  handle(canvas, "pointerdown", event => (held.set(event.pointerId, event), canvas.setPointerCapture(event.pointerId)));
  handle(canvas, "lostpointercapture", event => held.delete(event.pointerId));
  handle(canvas, "pointermove", event => {
    const last = held.get(event.pointerId), other = [...held.values()].find(one => one !== last);
    if (!last) return;
    held.set(event.pointerId, event);
    const right = event.clientX - last.clientX, down = event.clientY - last.clientY;
    if (!other) return (event.shiftKey || event.buttons > 1 ? panBy : turnBy)(right, down);
    const gap = from => Math.max(1, Math.hypot(from.clientX - other.clientX, from.clientY - other.clientY));
    panBy(right / 2, down / 2), zoomBy(gap(event) / gap(last));
  });
  handle(canvas, "wheel", event => (event.ctrlKey || event.metaKey) && (event.preventDefault(), zoomBy(0.995 ** event.deltaY)));
  onArrows(canvas, (right, down, {shiftKey}) => (shiftKey ? panBy : turnBy)(right * 100 * Math.PI / 12, down * 100 * Math.PI / 12));
  // To cancel the loss is to ask for WebGL back.
  canvas.addEventListener("webglcontextlost", event => (event.preventDefault(), onLost(true)));
  canvas.addEventListener("webglcontextrestored", () => ({buffers, uniform} = prepare(gl, faces), onLost(false), draw()));
  new ResizeObserver(draw).observe(canvas);
  return {
    zoomBy,
    lookFrom: side => (turn = SIDES[side], zoom = 1, focus = [0, 0, 0], draw()),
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
