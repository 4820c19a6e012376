//! The plain objects that a sphere world takes and gives, by the names that JavaScript uses.

use motionlab_spheres::presets::Layout;
use motionlab_spheres::{
    Container, DQuat, DVec3, ForceMethod, ForceSource, Physics, Pose, RayHit, Sphere, Stepper, Target,
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Point3 {
    x: f64,
    y: f64,
    z: f64,
}

impl From<Point3> for DVec3 {
    fn from(Point3 { x, y, z }: Point3) -> Self {
        Self { x, y, z }
    }
}

impl From<DVec3> for Point3 {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ContainerObject {
    Cube(f64),
    Box(Point3),
    Sphere(f64),
}

impl From<ContainerObject> for Container {
    fn from(container: ContainerObject) -> Self {
        match container {
            ContainerObject::Cube(half) => Self::cube(half),
            ContainerObject::Box(half) => Self::Box(half.into()),
            ContainerObject::Sphere(radius) => Self::Sphere(radius),
        }
    }
}

impl From<Container> for ContainerObject {
    fn from(container: Container) -> Self {
        match container {
            Container::Box(half) if half == DVec3::splat(half.x) => Self::Cube(half.x),
            Container::Box(half) => Self::Box(half.into()),
            Container::Sphere(radius) => Self::Sphere(radius),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ForceMethod", rename_all = "camelCase")]
enum ForceMethodName {
    Exact,
    Fast,
    Tree,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Stepper", rename_all = "camelCase")]
enum StepperName {
    Careful,
    Naive,
}

#[derive(Deserialize)]
#[serde(remote = "Layout", rename_all = "camelCase")]
enum LayoutName {
    Random,
    Fibonacci,
    Platonic,
    Best,
}

#[derive(Serialize, Deserialize)]
struct ForcesOption(#[serde(with = "ForceMethodName")] ForceMethod);

#[derive(Serialize, Deserialize)]
struct StepperOption(#[serde(with = "StepperName")] Stepper);

/// The laws of a world. What is left out stays as it is.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Laws {
    restitution: Option<f64>,
    wall_restitution: Option<f64>,
    drag: Option<f64>,
    pub friction: Option<f64>,
    gravity: Option<Point3>,
    forces: Option<ForcesOption>,
    stepper: Option<StepperOption>,
    coupling: Option<Vec<Vec<f64>>>,
}

impl Laws {
    pub fn of(physics: &Physics, friction: f64) -> Self {
        Self {
            restitution: Some(physics.restitution),
            wall_restitution: Some(physics.wall_restitution),
            drag: Some(physics.drag),
            friction: Some(friction),
            gravity: Some(physics.gravity.into()),
            forces: Some(ForcesOption(physics.forces)),
            stepper: Some(StepperOption(physics.stepper)),
            coupling: Some(physics.coupling.clone()),
        }
    }

    pub fn applied_to(self, old: &Physics) -> Physics {
        Physics {
            restitution: self.restitution.unwrap_or(old.restitution),
            wall_restitution: self.wall_restitution.unwrap_or(old.wall_restitution),
            drag: self.drag.unwrap_or(old.drag),
            gravity: self.gravity.map_or(old.gravity, DVec3::from),
            forces: self.forces.map_or(old.forces, |option| option.0),
            stepper: self.stepper.map_or(old.stepper, |option| option.0),
            coupling: self.coupling.unwrap_or_else(|| old.coupling.clone()),
        }
    }
}

#[derive(Deserialize)]
pub struct PresetOptions {
    pub count: Option<f64>,
    pub seed: Option<f64>,
    #[serde(default, with = "LayoutName")]
    pub layout: Layout,
}

#[derive(Serialize, Deserialize)]
pub struct SphereObject {
    pub position: Point3,
    pub velocity: Option<Point3>,
    pub radius: f64,
    pub mass: Option<f64>,
    pub kind: Option<f64>,
    #[serde(skip_serializing)]
    pub spin: Option<Point3>,
}

impl From<Sphere> for SphereObject {
    fn from(Sphere { position, velocity, radius, mass, kind }: Sphere) -> Self {
        let (position, velocity) = (position.into(), Some(velocity.into()));
        Self { position, velocity, radius, mass: Some(mass), kind: Some(kind as f64), spin: None }
    }
}

#[derive(Deserialize)]
pub struct ChangeObject {
    pub position: Option<Point3>,
    pub velocity: Option<Point3>,
    pub impulse: Option<Point3>,
    pub spin: Option<Point3>,
}

#[derive(Deserialize)]
pub struct BoxObject {
    pub min: Point3,
    pub max: Point3,
}

#[derive(Deserialize)]
pub struct CapsuleObject {
    pub from: Point3,
    pub to: Point3,
    pub radius: f64,
}

#[derive(Deserialize)]
pub struct PoseObject {
    translation: Point3,
    rotation: Option<[f64; 4]>,
}

impl From<PoseObject> for Pose {
    fn from(PoseObject { translation, rotation }: PoseObject) -> Self {
        Self {
            translation: translation.into(),
            rotation: rotation.map_or(DQuat::IDENTITY, DQuat::from_array),
        }
    }
}

#[derive(Serialize)]
pub struct ForceSourceObject {
    center: Point3,
    radius: f64,
    count: u32,
}

impl From<ForceSource> for ForceSourceObject {
    fn from(ForceSource { center, radius, count, .. }: ForceSource) -> Self {
        Self { center: center.into(), radius, count: count as u32 }
    }
}

#[derive(Serialize)]
pub struct RayHitObject {
    hit: &'static str,
    id: u32,
    distance: f64,
    normal: Point3,
}

impl From<RayHit> for RayHitObject {
    fn from(RayHit { target, distance, normal, .. }: RayHit) -> Self {
        let (hit, id) = match target {
            Target::Sphere(id) => ("sphere", id),
            Target::Scenery(id) => ("scenery", id),
        };
        // Adding zero turns -0 into 0, which JavaScript prints and compares differently.
        Self { hit, id, distance, normal: (normal + 0.0).into() }
    }
}
