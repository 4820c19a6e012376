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
balls.frustumCulled = false;
for (let i = 0; i < COUNT; i++) balls.setColorAt(i, new THREE.Color().setHSL(i / COUNT, 0.8, 0.55));
const sun = new THREE.DirectionalLight('white', 2.5);
sun.position.set(1, 3, 2);
const scene = new THREE.Scene().add(
  balls,
  new THREE.Mesh(cone, new THREE.MeshStandardMaterial({ color: 'slategray' })),
  new THREE.BoxHelper(new THREE.Mesh(new THREE.BoxGeometry(10, 10, 10)), 'slategray'),
  sun,
  new THREE.AmbientLight('white', 0.6),
);

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const output = document.querySelector('output') as HTMLOutputElement;
const camera = new THREE.PerspectiveCamera(45, canvas.width / canvas.height);
camera.position.set(9, 7, 17);
camera.lookAt(0, -1.5, 0);
const renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });

/** The ball in hand, and where it is being pulled to, which stays at the depth at which it was picked. */
let held: { id: number; plane: THREE.Plane; goal: THREE.Vector3 } | undefined;
let thrown = 0;

function rayThrough({ offsetX, offsetY }: PointerEvent): THREE.Ray {
  const raycaster = new THREE.Raycaster();
  const at = new THREE.Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
  raycaster.setFromCamera(at, camera);
  return raycaster.ray;
}

canvas.addEventListener('pointerdown', (event) => {
  const ray = rayThrough(event);
  const found = world.raycast(ray.origin, ray.direction);
  if (found?.hit !== 'sphere') return;
  const goal = ray.at(found.distance, new THREE.Vector3());
  held = { id: found.id, plane: new THREE.Plane().setFromNormalAndCoplanarPoint(ray.direction, goal), goal };
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener('pointermove', (event) => held && rayThrough(event).intersectPlane(held.plane, held.goal));
canvas.addEventListener('lostpointercapture', () => {
  if (held) thrown++;
  held = undefined;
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
