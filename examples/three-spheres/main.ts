import { SphereWorld } from 'motionlab';
import * as THREE from 'three';

const STEP = 1 / 60;
const COUNT = 150;
const RADIUS = 0.45;

const world = new SphereWorld({
  container: { cube: 5 },
  positions: Array.from({ length: 3 * COUNT }, (_, at) => (at % 3 === 1 ? 4 * Math.random() : 8 * Math.random() - 4)),
  radii: Array(COUNT).fill(RADIUS),
  gravity: { x: 0, y: -9.8, z: 0 },
  restitution: 0.6,
  wallRestitution: 0.6,
  friction: 0.4,
  drag: 0.1,
});

// One geometry is both drawn and bounced off.
const cone = new THREE.ConeGeometry(2.5, 2.5, 48).translate(0, -3.75, 0);
world.addScenery(cone);

// Flat faces show how each ball turns.
const material = new THREE.MeshStandardMaterial({ flatShading: true });
const balls = new THREE.InstancedMesh(new THREE.IcosahedronGeometry(RADIUS, 1), material, COUNT);
const colorOf = (id: number): THREE.Color => new THREE.Color().setHSL(id / COUNT, 0.8, 0.5);
for (let id = 0; id < COUNT; id++) balls.setColorAt(id, colorOf(id));
const stone = new THREE.MeshStandardMaterial({ color: 'slategray' });
const ground = [cone, new THREE.BoxGeometry(10, 0.2, 10).translate(0, -5.1, 0)].map(
  (shape) => new THREE.Mesh(shape, stone),
);
for (const mesh of [balls, ...ground])
  Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });

// The sun is almost overhead, so a ball's shadow shows where it will land.
const sun = new THREE.DirectionalLight('white', 2);
sun.position.set(1, 12, 2);
sun.castShadow = true;
Object.assign(sun.shadow.camera, { left: -8, right: 8, top: 8, bottom: -8 });
const walls = new THREE.BoxHelper(new THREE.Mesh(new THREE.BoxGeometry(10, 10, 10)), 'slategray');
const scene = new THREE.Scene().add(balls, ...ground, walls, sun, new THREE.AmbientLight('white', 1));

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const camera = new THREE.PerspectiveCamera(45, canvas.width / canvas.height);
camera.position.set(6, 8, 16.5);
camera.lookAt(0, -1, 0);
const renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });
renderer.setPixelRatio(Math.max(1, (devicePixelRatio * canvas.clientWidth) / canvas.width));
renderer.shadowMap.enabled = true;

/** The ball in hand, and where it is being pulled to, which stays on an upright plane through where it was picked. */
let held: { id: number; plane: THREE.Plane; goal: THREE.Vector3 } | undefined;
let thrown = 0;

function paint(id: number, color: THREE.Color): void {
  balls.setColorAt(id, color);
  if (balls.instanceColor) balls.instanceColor.needsUpdate = true;
}

function rayThrough({ offsetX, offsetY }: PointerEvent): THREE.Ray {
  const raycaster = new THREE.Raycaster();
  const at = new THREE.Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
  raycaster.setFromCamera(at, camera);
  return raycaster.ray;
}

canvas.addEventListener('pointerdown', (event) => {
  const ray = rayThrough(event);
  const found = world.raycast(ray.origin, ray.direction);
  if (held || found?.hit !== 'sphere') return;
  const goal = ray.at(found.distance + RADIUS, new THREE.Vector3());
  const plane = new THREE.Plane().setFromNormalAndCoplanarPoint(ray.direction.setY(0).normalize(), goal);
  held = { id: found.id, plane, goal };
  paint(held.id, new THREE.Color('white'));
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener('pointermove', (event) => {
  const ray = rayThrough(event);
  if (held) ray.intersectPlane(held.plane, held.goal)?.clampScalar(RADIUS - 5, 5 - RADIUS);
  const isOverBall = world.raycast(ray.origin, ray.direction)?.hit === 'sphere';
  canvas.style.cursor = held ? 'grabbing' : isOverBall ? 'grab' : '';
});
canvas.addEventListener('lostpointercapture', () => {
  if (!held) return;
  paint(held.id, colorOf(held.id));
  held = undefined;
  thrown++;
});

function step(): void {
  const ball = held && world.get(held.id);
  // The ball is steered by its velocity, so it pushes others on its way, and flies on when it is let go.
  if (held && ball)
    world.change(held.id, { velocity: held.goal.clone().sub(ball.position).multiplyScalar(15).clampLength(0, 40) });
  world.step(STEP);
}

const [positions, orientations] = [new Float32Array(3 * COUNT), new Float32Array(4 * COUNT)];
const placed = new THREE.Object3D();
let simulated: number | undefined;

renderer.setAnimationLoop((milliseconds) => {
  const now = milliseconds / 1000;
  for (simulated = Math.max(simulated ?? now, now - 0.1); simulated < now; simulated += STEP) step();
  world.positions(positions);
  world.orientations(orientations);
  for (let i = 0; i < COUNT; i++) {
    placed.position.fromArray(positions, 3 * i);
    placed.quaternion.fromArray(orientations, 4 * i);
    placed.updateMatrix();
    balls.setMatrixAt(i, placed.matrix);
  }
  balls.instanceMatrix.needsUpdate = true;
  renderer.render(scene, camera);
  output.value = `${world.collisionCount} collisions, ${thrown} thrown`;
});
