mod objects;

use crate::convert::{self, Out, Writer};
use crate::error::Result;
use crate::guard::{Guarded, releases};
use motionlab_base::{Error, check};
use motionlab_spheres::presets::{self, Layout};
use motionlab_spheres::{
    Change, ContactEvent, DVec3, MAX_SPHERES, MAX_SPIN, Physics, Pose, Shape, Sphere, World,
};
use objects::{
    BoxObject, CapsuleObject, ChangeObject, ContainerObject, ForceSourceObject, Laws, Point3, PoseObject,
    PresetOptions, RayHitObject, SphereObject,
};
use wasm_bindgen::prelude::*;

fn check_length(name: &str, list: Option<&[f64]>, each: usize, count: usize) -> Result<()> {
    match list {
        Some(list) if list.len() != each * count => {
            let problem =
                format!("has {} numbers, but needs {each} for each of the {count} radii", list.len());
            Err(Error::invalid(name, problem).into())
        }
        _ => Ok(()),
    }
}

/// Counts past the limit are left to the core, which names them.
fn check_room(name: &str, spheres: usize) -> Result<()> {
    Ok(convert::check_room(name, if spheres > MAX_SPHERES { 0 } else { 200 * spheres })?)
}

/// A world and its stored form take about four times the memory of its snapshot.
fn check_room_to_open(snapshot: &[u8]) -> Result<()> {
    Ok(convert::check_room("snapshot", snapshot.len().saturating_mul(4))?)
}

/// A spin is set after the rest of an edit, so it is checked before, or a refusal would leave half of the edit made.
fn checked_spin(spin: Option<Point3>) -> Result<Option<DVec3>> {
    Ok(spin.map(|spin| check::vector3("spin", spin.into(), MAX_SPIN)).transpose()?)
}

#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum SpherePreset {
    Collisions = "collisions",
    Attraction = "attraction",
    Orbits = "orbits",
    Repulsion = "repulsion",
}

#[wasm_bindgen]
pub struct Spheres(Guarded<World>);

releases!(Spheres: 0);

impl Spheres {
    /// `pose` may be undefined.
    fn add_scenery(&self, shape: Shape, pose: &JsValue) -> Result<u32> {
        let pose = convert::options::<Option<PoseObject>>(pose)?.map(Pose::from).unwrap_or_default();
        Ok(self.0.write()?.add_scenery_at(shape, pose)?)
    }

    /// Writes some numbers for each sphere, in order of id.
    fn write_each<const N: usize>(&self, out: &Out, numbers: impl Fn(u32, Sphere) -> [f64; N]) -> Result<()> {
        let mut writer = Writer::new(out);
        self.0.read()?.spheres().for_each(|(id, sphere)| writer.push(&numbers(id, sphere)));
        Ok(())
    }
}

#[wasm_bindgen]
impl Spheres {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "object")] container: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "object")] laws: &JsValue,
        positions: &[f64],
        radii: &[f64],
        velocities: Option<Vec<f64>>,
        masses: Option<Vec<f64>>,
        kinds: Option<Vec<f64>>,
    ) -> Result<Spheres> {
        let (container, laws): (ContainerObject, Laws) =
            (convert::options(container)?, convert::options(laws)?);
        check_room("radii", radii.len())?;
        check_length("positions", Some(positions), 3, radii.len())?;
        check_length("velocities", velocities.as_deref(), 3, radii.len())?;
        check_length("masses", masses.as_deref(), 1, radii.len())?;
        check_length("kinds", kinds.as_deref(), 1, radii.len())?;
        for (i, &kind) in kinds.iter().flatten().enumerate() {
            convert::count(format_args!("kinds[{i}]"), kind)?;
        }
        let spheres = radii.iter().enumerate().map(|(i, &radius)| {
            let plain = Sphere::new(DVec3::from_slice(&positions[3 * i..]), radius);
            Sphere {
                velocity: velocities
                    .as_ref()
                    .map_or(plain.velocity, |list| DVec3::from_slice(&list[3 * i..])),
                mass: masses.as_ref().map_or(plain.mass, |list| list[i]),
                kind: kinds.as_ref().map_or(plain.kind, |list| list[i] as usize),
                ..plain
            }
        });
        let friction = laws.friction;
        let mut world = World::new(container.into(), laws.applied_to(&Physics::default()), spheres)?;
        friction.map_or(Ok(()), |friction| world.set_friction(friction))?;
        Ok(Self(Guarded::new(world)))
    }

    pub fn preset(
        preset: SpherePreset,
        #[wasm_bindgen(unchecked_param_type = "object")] options: &JsValue,
    ) -> Result<Spheres> {
        let PresetOptions { count, seed, layout } = convert::options(options)?;
        let usual_count = match preset {
            SpherePreset::Collisions => 28.0,
            SpherePreset::Attraction | SpherePreset::Orbits => 23.0,
            _ => 6.0,
        };
        let count = convert::count("count", count.unwrap_or(usual_count))?;
        let seed = convert::seed(seed.unwrap_or(crate::thomson::DEFAULT_SEED))?;
        // The best layout has a lower limit than any want of room.
        check_room("count", if layout == Layout::Best { 0 } else { count })?;
        Ok(Self(Guarded::new(match preset {
            SpherePreset::Collisions => presets::collisions(count, seed),
            SpherePreset::Attraction => presets::attraction(count, seed),
            SpherePreset::Orbits => presets::orbits(count, seed),
            _ => presets::repulsion(count, seed, layout),
        }?)))
    }

    #[wasm_bindgen(js_name = fromSnapshot)]
    pub fn from_snapshot(bytes: &[u8]) -> Result<Spheres> {
        check_room_to_open(bytes)?;
        Ok(Self(Guarded::new(World::from_snapshot(bytes)?)))
    }

    pub fn snapshot(&self) -> Result<Vec<u8>> {
        Ok(self.0.read()?.snapshot())
    }

    pub fn restore(&self, bytes: &[u8]) -> Result<()> {
        check_room_to_open(bytes)?;
        Ok(self.0.write()?.restore(bytes)?)
    }

    pub fn physics(&self) -> Result<JsValue> {
        let world = self.0.read()?;
        Ok(convert::object(&Laws::of(world.physics(), world.friction())))
    }

    pub fn container(&self) -> Result<JsValue> {
        Ok(convert::object(&ContainerObject::from(self.0.read()?.container())))
    }

    pub fn configure(&self, #[wasm_bindgen(unchecked_param_type = "object")] laws: &JsValue) -> Result<()> {
        let (laws, mut world) = (convert::options::<Laws>(laws)?, self.0.write()?);
        let (friction, physics) =
            (laws.friction.unwrap_or(world.friction()), laws.applied_to(world.physics()));
        Ok(world.configure_with_friction(physics, friction)?)
    }

    pub fn step(&self, dt: f64) -> Result<f64> {
        Ok(self.0.write()?.step(dt)?)
    }

    pub fn add(&self, #[wasm_bindgen(unchecked_param_type = "object")] sphere: &JsValue) -> Result<u32> {
        let SphereObject { position, velocity, radius, mass, kind, spin } = convert::options(sphere)?;
        let plain = Sphere::new(position.into(), radius);
        let sphere = Sphere {
            velocity: velocity.map_or(plain.velocity, DVec3::from),
            mass: mass.unwrap_or(plain.mass),
            kind: kind.map_or(Ok(plain.kind), |kind| convert::count("kind", kind))?,
            ..plain
        };
        let (spin, mut world) = (checked_spin(spin)?, self.0.write()?);
        let id = world.add(sphere)?;
        spin.map_or(Ok(()), |spin| world.set_spin(id, spin))?;
        Ok(id)
    }

    pub fn remove(&self, id: f64) -> Result<()> {
        Ok(self.0.write()?.remove(convert::id(id)?)?)
    }

    pub fn change(
        &self,
        id: f64,
        #[wasm_bindgen(unchecked_param_type = "object")] change: &JsValue,
    ) -> Result<()> {
        let ChangeObject { position, velocity, impulse, spin } = convert::options(change)?;
        let [position, velocity, impulse] = [position, velocity, impulse].map(|point| point.map(DVec3::from));
        let (id, spin, mut world) = (convert::id(id)?, checked_spin(spin)?, self.0.write()?);
        world.change(id, Change { position, velocity, impulse })?;
        Ok(spin.map_or(Ok(()), |spin| world.set_spin(id, spin))?)
    }

    #[wasm_bindgen(js_name = addBox)]
    pub fn add_box(
        &self,
        #[wasm_bindgen(unchecked_param_type = "object")] shape: &JsValue,
        pose: &JsValue,
    ) -> Result<u32> {
        let BoxObject { min, max } = convert::options(shape)?;
        self.add_scenery(Shape::Box { min: min.into(), max: max.into() }, pose)
    }

    #[wasm_bindgen(js_name = addCapsule)]
    pub fn add_capsule(
        &self,
        #[wasm_bindgen(unchecked_param_type = "object")] shape: &JsValue,
        pose: &JsValue,
    ) -> Result<u32> {
        let CapsuleObject { from, to, radius } = convert::options(shape)?;
        self.add_scenery(Shape::Capsule { from: from.into(), to: to.into(), radius }, pose)
    }

    #[wasm_bindgen(js_name = addMesh)]
    pub fn add_mesh(&self, vertices: &[f64], triangles: &[u32], pose: &JsValue) -> Result<u32> {
        let (vertices, []) = vertices.as_chunks::<3>() else {
            return Err(Error::invalid("shape.vertices", "must hold x, y, z triples").into());
        };
        let (triangles, []) = triangles.as_chunks::<3>() else {
            return Err(Error::invalid("shape.triangles", "must hold three indices for each triangle").into());
        };
        convert::check_room("shape", 24 * vertices.len() + 200 * triangles.len())?;
        let vertices = vertices.iter().copied().map(DVec3::from).collect();
        self.add_scenery(Shape::Mesh { vertices, triangles: triangles.to_vec() }, pose)
    }

    #[wasm_bindgen(js_name = moveScenery)]
    pub fn move_scenery(
        &self,
        id: f64,
        #[wasm_bindgen(unchecked_param_type = "object")] pose: &JsValue,
    ) -> Result<()> {
        let pose = convert::options::<PoseObject>(pose)?.into();
        Ok(self.0.write()?.move_scenery(convert::id(id)?, pose)?)
    }

    #[wasm_bindgen(js_name = removeScenery)]
    pub fn remove_scenery(&self, id: f64) -> Result<()> {
        Ok(self.0.write()?.remove_scenery(convert::id(id)?)?)
    }

    pub fn raycast(
        &self,
        #[wasm_bindgen(unchecked_param_type = "object")] origin: &JsValue,
        #[wasm_bindgen(unchecked_param_type = "object")] direction: &JsValue,
    ) -> Result<JsValue> {
        let (origin, direction): (Point3, Point3) = (convert::options(origin)?, convert::options(direction)?);
        Ok(convert::object(&self.0.read()?.raycast(origin.into(), direction.into())?.map(RayHitObject::from)))
    }

    pub fn get(&self, id: f64) -> Result<JsValue> {
        Ok(convert::object(&self.0.read()?.get(convert::id(id)?).map(SphereObject::from)))
    }

    #[wasm_bindgen(js_name = recordContacts)]
    pub fn record_contacts(&self, on: bool) -> Result<()> {
        self.0.write()?.record_contacts(on);
        Ok(())
    }

    /// Gives a, b, the scenery's id and the impulse for each contact, with -1 for none.
    #[wasm_bindgen(js_name = takeContacts)]
    pub fn take_contacts(&self) -> Result<Vec<f64>> {
        let or_none = |id: Option<u32>| id.map_or(-1.0, f64::from);
        let row = |ContactEvent { contact, scenery, .. }| {
            [contact.a.into(), or_none(contact.b), or_none(scenery), contact.impulse]
        };
        Ok(self.0.write()?.take_contact_events().into_iter().flat_map(row).collect())
    }

    pub fn count(&self) -> Result<usize> {
        Ok(self.0.read()?.len())
    }

    #[wasm_bindgen(js_name = kineticEnergy)]
    pub fn kinetic_energy(&self) -> Result<f64> {
        Ok(self.0.read()?.kinetic_energy())
    }

    #[wasm_bindgen(js_name = potentialEnergy)]
    pub fn potential_energy(&self) -> Result<f64> {
        Ok(self.0.write()?.potential_energy())
    }

    #[wasm_bindgen(js_name = forceSources)]
    pub fn force_sources(&self, id: f64) -> Result<JsValue> {
        let sources = self.0.read()?.force_sources(convert::id(id)?)?;
        Ok(convert::object(&sources.into_iter().map(ForceSourceObject::from).collect::<Vec<_>>()))
    }

    pub fn momentum(&self) -> Result<JsValue> {
        Ok(convert::object(&Point3::from(self.0.read()?.momentum())))
    }

    #[wasm_bindgen(js_name = collisionCount)]
    pub fn collision_count(&self) -> Result<f64> {
        Ok(self.0.read()?.collisions() as f64)
    }

    #[wasm_bindgen(js_name = maxOverlap)]
    pub fn max_overlap(&self) -> Result<f64> {
        Ok(self.0.read()?.max_overlap())
    }

    pub fn positions(&self, out: &Out) -> Result<()> {
        let mut writer = Writer::new(out);
        self.0.read()?.positions().for_each(|position| writer.push(&position.to_array()));
        Ok(())
    }

    pub fn velocities(&self, out: &Out) -> Result<()> {
        self.write_each(out, |_, sphere| sphere.velocity.to_array())
    }

    pub fn spins(&self, out: &Out) -> Result<()> {
        let mut writer = Writer::new(out);
        self.0.read()?.spins().for_each(|spin| writer.push(&spin.to_array()));
        Ok(())
    }

    pub fn orientations(&self, out: &Out) -> Result<()> {
        let mut writer = Writer::new(out);
        self.0.read()?.orientations().for_each(|orientation| writer.push(&orientation.to_array()));
        Ok(())
    }

    pub fn radii(&self, out: &Out) -> Result<()> {
        self.write_each(out, |_, sphere| [sphere.radius])
    }

    pub fn masses(&self, out: &Out) -> Result<()> {
        self.write_each(out, |_, sphere| [sphere.mass])
    }

    pub fn ids(&self, out: &Out) -> Result<()> {
        self.write_each(out, |id, _| [id.into()])
    }
}
