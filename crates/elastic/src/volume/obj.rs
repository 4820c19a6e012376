//! Reading the vertices and faces of a Wavefront OBJ file.

use super::Obstacle3;
use crate::{MAX_COORDINATE, MAX_PIECES};
use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use glam::DVec2;
use motionlab_base::{Error, Result};
use std::fmt::Display;

const MAX_VERTICES: usize = 3 * MAX_PIECES;
/// Ear clipping takes quadratic time at worst, so the corners of one face are limited.
const MAX_CORNERS: usize = 2000;
/// The statements that add no surface: normals, textures, materials, groups, lines, and some common extensions.
const IGNORED: &str = "vt vn vp vc vw fw t p l g o s mg usemtl mtllib usemap maplib bevel c_interp d_interp lod \
                       shadow_obj trace_obj ctech stech cstype deg bmat step curv curv2 parm end";

/// A word of a file, and where it is.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    line: &'a str,
    line_number: usize,
}

impl Word<'_> {
    fn error(&self, problem: impl Display) -> Error {
        let before = &self.line[..self.text.as_ptr().addr() - self.line.as_ptr().addr()];
        Error::parse(self.line_number, before.chars().count() + 1, problem)
    }

    /// An error that quotes the word, cut short if it is long.
    fn unexpected(&self, wanted: &str) -> Error {
        let shown: String = self.text.chars().take(24).collect();
        self.error(format_args!("expected {wanted}, not {shown:?}"))
    }

    fn coordinate(&self) -> Result<f64> {
        match self.text.parse::<f64>() {
            Ok(number) if number.abs() <= MAX_COORDINATE => Ok(number),
            Ok(_) => Err(self.unexpected("a number from -1e12 to 1e12")),
            Err(_) if self.text.contains(',') => {
                Err(self.unexpected("a number with a decimal point and no comma"))
            }
            Err(_) => Err(self.unexpected("a number")),
        }
    }

    /// The index of a corner such as `7`, `7/2/5` or `-1`, which counts back from the last of `count` vertices.
    fn index(&self, count: usize) -> Result<u32> {
        let number = self.text.split('/').next().and_then(|digits| digits.parse::<i64>().ok());
        let number = number.ok_or_else(|| self.unexpected("the number of a vertex"))?;
        let index = if number < 0 { count as i64 + number } else { number - 1 };
        u32::try_from(index).ok().filter(|&index| (index as usize) < count).ok_or_else(|| {
            self.error(format_args!(
                "there is no vertex {number}; they count from 1, and {count} come before this face"
            ))
        })
    }
}

#[derive(Default)]
struct Reader {
    vertices: Vec<[f64; 3]>,
    triangles: Vec<u32>,
    earcut: Earcut<f64>,
}

impl Reader {
    fn statement(&mut self, words: &[Word<'_>]) -> Result<()> {
        let [keyword, rest @ ..] = words else { return Ok(()) };
        let is = |name: &str| keyword.text.eq_ignore_ascii_case(name);
        if is("v") {
            // A weight or a colour may follow the coordinates.
            let numbers = rest.iter().map(Word::coordinate).collect::<Result<Vec<_>>>()?;
            let (&[x, y, z, ..], true) = (&numbers[..], matches!(numbers.len(), 3 | 4 | 6 | 7)) else {
                return Err(keyword
                    .error(format_args!("a vertex needs x, y and z, and this has {} numbers", rest.len())));
            };
            self.vertices.push([x, y, z]);
        } else if is("f") || is("fo") {
            if !(3..=MAX_CORNERS).contains(&rest.len()) {
                let problem =
                    format_args!("a face needs 3 to {MAX_CORNERS} corners, and this has {}", rest.len());
                return Err(keyword.error(problem));
            }
            let corners =
                rest.iter().map(|word| word.index(self.vertices.len())).collect::<Result<Vec<_>>>()?;
            self.triangulate(&corners);
        } else if is("surf") {
            return Err(keyword.error("free-form surfaces are not read; export the model as polygons"));
        } else if !IGNORED.split(' ').any(is) {
            return Err(keyword.unexpected("an OBJ statement, such as v or f"));
        }
        if self.vertices.len() > MAX_VERTICES || self.triangles.len() > 3 * MAX_PIECES {
            return Err(Error::limit(
                "input",
                format_args!("has over {MAX_PIECES} triangles or {MAX_VERTICES} vertices"),
            ));
        }
        Ok(())
    }

    /// A convex face becomes a fan. That would cover the notches of a concave one, so its ears are clipped instead.
    fn triangulate(&mut self, corners: &[u32]) {
        let points: Vec<_> = corners.iter().map(|&corner| self.vertices[corner as usize]).collect();
        let (mut flat, mut ears) = (vec![], Vec::<u32>::new());
        if corners.len() > 3 && project3d_to_2d(&points, points.len(), &mut flat) && !is_fan(&flat) {
            self.earcut.earcut(flat, &[], &mut ears);
        }
        if ears.is_empty() {
            ears.extend((2..corners.len() as u32).flat_map(|last| [0, last - 1, last]));
        }
        self.triangles.extend(ears.into_iter().map(|ear| corners[ear as usize]));
    }
}

/// Whether the triangles from the first corner all face the same way, and so cover just the polygon.
fn is_fan(polygon: &[[f64; 2]]) -> bool {
    let arm = |corner: [f64; 2]| DVec2::from(corner) - DVec2::from(polygon[0]);
    let areas = polygon[1..].windows(2).map(|pair| arm(pair[0]).perp_dot(arm(pair[1])));
    areas.clone().map(f64::abs).sum::<f64>() <= (1.0 + 1e-9) * areas.sum::<f64>().abs()
}

impl Obstacle3 {
    /// One [`Obstacle3::Mesh`] of all the faces in the text of a Wavefront OBJ file.
    ///
    /// ```
    /// use motionlab_elastic::Obstacle3;
    ///
    /// let square = Obstacle3::from_obj("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4")?;
    /// assert!(matches!(square, Obstacle3::Mesh { triangles, .. } if triangles == [0, 1, 2, 0, 2, 3]));
    /// # Ok::<(), motionlab_elastic::Error>(())
    /// ```
    pub fn from_obj(text: &str) -> Result<Self> {
        let (mut reader, mut words, mut line_number) = (Reader::default(), vec![], 0);
        let is_space = |letter: char| letter.is_whitespace() || letter == '\u{feff}' || letter == '\u{1a}';
        for line in text.lines().flat_map(|line| line.split('\r')) {
            line_number += 1;
            let content = line.split('#').next().unwrap_or("").trim_end();
            // A backslash continues a statement on the next line, unless it ends the path of a library.
            let continued = content.strip_suffix('\\');
            let texts = continued.unwrap_or(content).split(is_space).filter(|text| !text.is_empty());
            let room = (MAX_CORNERS + 2).saturating_sub(words.len());
            words.extend(texts.take(room).map(|text| Word { text, line, line_number }));
            let is_path = words.first().is_some_and(|word| word.text.ends_with("lib"));
            if continued.is_none() || is_path {
                reader.statement(&words)?;
                words.clear();
            }
        }
        reader.statement(&words)?;
        if reader.triangles.is_empty() {
            return Err(Error::parse(
                line_number.max(1),
                1,
                "the file ends without a face, which is a line that begins with f",
            ));
        }
        Ok(Self::Mesh { vertices: reader.vertices.into_flattened(), triangles: reader.triangles })
    }
}
