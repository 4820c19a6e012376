mod objects;

use crate::convert::{self, Out, Writer};
use crate::error::Result;
use crate::guard::{Guarded, releases};
use motionlab_base::Error;
use motionlab_spheres::presets::{self, Layout};
use motionlab_spheres::{Change, DVec3, MAX_SPHERES, Physics, Sphere, World};
use objects::{ChangeObject, ContainerObject, Laws, Point3, PresetOptions, SphereObject, to_js};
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
        #[wasm_bindgen(unchecked_param_type = "object")] container: JsValue,
        #[wasm_bindgen(unchecked_param_type = "object")] laws: JsValue,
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
        let world = World::new(container.into(), laws.applied_to(&Physics::default()), spheres)?;
        Ok(Self(Guarded::new(world)))
    }

    pub fn preset(
        preset: SpherePreset,
        #[wasm_bindgen(unchecked_param_type = "object")] options: JsValue,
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

    pub fn physics(&self) -> Result<JsValue> {
        Ok(to_js(&Laws::of(self.0.read()?.physics())))
    }

    pub fn container(&self) -> Result<JsValue> {
        Ok(to_js(&ContainerObject::from(self.0.read()?.container())))
    }

    pub fn configure(&self, #[wasm_bindgen(unchecked_param_type = "object")] laws: JsValue) -> Result<()> {
        let physics = convert::options::<Laws>(laws)?.applied_to(self.0.read()?.physics());
        Ok(self.0.write()?.configure(physics)?)
    }

    pub fn step(&self, dt: f64) -> Result<f64> {
        Ok(self.0.write()?.step(dt)?)
    }

    pub fn add(&self, #[wasm_bindgen(unchecked_param_type = "object")] sphere: JsValue) -> Result<u32> {
        let SphereObject { position, velocity, radius, mass, kind } = convert::options(sphere)?;
        let plain = Sphere::new(position.into(), radius);
        let sphere = Sphere {
            velocity: velocity.map_or(plain.velocity, DVec3::from),
            mass: mass.unwrap_or(plain.mass),
            kind: kind.map_or(Ok(plain.kind), |kind| convert::count("kind", kind))?,
            ..plain
        };
        Ok(self.0.write()?.add(sphere)?)
    }

    pub fn remove(&self, id: f64) -> Result<()> {
        Ok(self.0.write()?.remove(convert::id(id)?)?)
    }

    pub fn change(
        &self,
        id: f64,
        #[wasm_bindgen(unchecked_param_type = "object")] change: JsValue,
    ) -> Result<()> {
        let ChangeObject { position, velocity, impulse } = convert::options(change)?;
        let [position, velocity, impulse] = [position, velocity, impulse].map(|point| point.map(DVec3::from));
        Ok(self.0.write()?.change(convert::id(id)?, Change { position, velocity, impulse })?)
    }

    pub fn get(&self, id: f64) -> Result<JsValue> {
        Ok(to_js(&self.0.read()?.get(convert::id(id)?).map(SphereObject::from)))
    }

    #[wasm_bindgen(js_name = recordContacts)]
    pub fn record_contacts(&self, on: bool) -> Result<()> {
        self.0.write()?.record_contacts(on);
        Ok(())
    }

    /// Gives a, b and the impulse for each contact, with -1 for a wall.
    #[wasm_bindgen(js_name = takeContacts)]
    pub fn take_contacts(&self) -> Result<Vec<f64>> {
        let contacts = self.0.write()?.take_contacts();
        Ok(contacts.iter().flat_map(|c| [c.a.into(), c.b.map_or(-1.0, f64::from), c.impulse]).collect())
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

    pub fn momentum(&self) -> Result<JsValue> {
        Ok(to_js(&Point3::from(self.0.read()?.momentum())))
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
        self.write_each(out, |_, sphere| sphere.position.to_array())
    }

    pub fn velocities(&self, out: &Out) -> Result<()> {
        self.write_each(out, |_, sphere| sphere.velocity.to_array())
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
