use crate::{Agents, CrowdOptions, Field, Grid, Likeness, Result, Snapshot};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// A crowd together with its grid and its fields, which is what a snapshot holds. With serde it is stored as the bytes
/// of its snapshot.
///
/// ```
/// use motionlab_flow::{AgentOptions, Cell, CrowdOptions, CrowdWorld, Field, FieldOptions, Grid};
///
/// let mut world = CrowdWorld::new(Grid::new(20, 20)?, CrowdOptions::default())?;
/// let field = Field::new(&world.grid, Some(&[Cell::new(19, 19)]), FieldOptions::default())?;
/// world.agents.spawn(&world.grid, (0, &field), 50, AgentOptions::default())?;
/// world.fields.push(Some(field));
///
/// let mut copy = CrowdWorld::from_snapshot(&world.snapshot()?)?;
/// world.step(2.0)?;
/// copy.step(2.0)?;
/// assert_eq!(copy.snapshot()?, world.snapshot()?);
/// # Ok::<(), motionlab_flow::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CrowdWorld {
    /// The grid for which the fields and the agents were made.
    pub grid: Grid,
    /// The field of each group. A group without members needs none.
    pub fields: Vec<Option<Field>>,
    /// The crowd.
    pub agents: Agents,
}

impl CrowdWorld {
    /// A world with no fields and no agents.
    pub fn new(grid: Grid, options: CrowdOptions) -> Result<Self> {
        Ok(Self::from_parts(Agents::new(&grid, options)?, grid, Vec::new()))
    }

    /// Takes over a crowd, its grid and its fields.
    pub fn from_parts(agents: Agents, grid: Grid, fields: Vec<Option<Field>>) -> Self {
        Self { grid, fields, agents }
    }

    /// See [`Agents::step`].
    pub fn step(&mut self, dt: f64) -> Result<f64> {
        self.agents.step(&self.grid, self.fields.iter_mut().map(Option::as_mut), dt)
    }

    /// All that decides what happens next. It fails only where a step would, because the parts do not fit together.
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        self.agents.snapshot(&self.grid, &Vec::from_iter(self.fields.iter().map(Option::as_ref)))
    }

    /// A new world, which goes on as the one in the snapshot did.
    pub fn from_snapshot(snapshot: &[u8]) -> Result<Self> {
        Self::build(&Snapshot::open(snapshot)?)
    }

    /// Rewinds this world. Fields are worked out again only where the map or their goals differ.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        let snapshot = Snapshot::open(snapshot)?;
        if snapshot.check_grid(&self.grid).and(self.agents.check_grid(&self.grid)).is_err() {
            return Self::build(&snapshot).map(|world| *self = world);
        }
        self.rewind(&snapshot)
    }

    fn build(snapshot: &Snapshot) -> Result<Self> {
        let mut world = Self::new(snapshot.build_grid()?, CrowdOptions::default())?;
        world.rewind(snapshot).map(|()| world)
    }

    fn rewind(&mut self, snapshot: &Snapshot) -> Result<()> {
        snapshot.rewind_grid(&mut self.grid)?;
        self.fields.resize(snapshot.fields().len(), None);
        for (field, stored) in self.fields.iter_mut().zip(snapshot.fields()) {
            match (field, stored) {
                (Some(field), Some(stored))
                    if field.size() == snapshot.size() && stored.likeness(field) != Likeness::Unlike =>
                {
                    stored.rewind(field, &self.grid)?;
                }
                (field, stored) => *field = stored.map(|stored| stored.build(&self.grid)).transpose()?,
            }
        }
        let fields = Vec::from_iter(self.fields.iter().map(Option::as_ref));
        snapshot.rewind_agents(&mut self.agents, &self.grid, &fields)
    }
}

impl Serialize for CrowdWorld {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.snapshot().map_err(ser::Error::custom)?)
    }
}

impl<'de> Deserialize<'de> for CrowdWorld {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        Self::from_snapshot(&serde_bytes::ByteBuf::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
