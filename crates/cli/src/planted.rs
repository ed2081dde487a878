//! HFEv- systems with a known solution, for attack experiments.

use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result};
use gemss::Numbers;
use gemss::gf2n::Field;
use gemss::hfe::trapdoor::{AffineMap, CentralMap, Support, Trapdoor, VinegarMonomial};
use gemss::mq_gf2::{BitMatrix, Layout, Monomial, System, bits};
use serde_json::{Value, json};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};

/// The system P(x) + P(solution) = 0, where P is the public map of a trapdoor.
pub(crate) struct Planted {
    trapdoor: Trapdoor,
    system: System,
    solution: Vec<u64>,
    target: Vec<u64>,
}

/// The source of every choice. Published experiments depend on the order of the draws.
struct Stream(Shake256Reader);

impl Stream {
    fn fill(&mut self, words: &mut [u64]) {
        for word in words {
            let mut bytes = [0; 8];
            self.0.read(&mut bytes);
            *word = u64::from_le_bytes(bytes);
        }
    }

    fn vector(&mut self, len: usize) -> Vec<u64> {
        let mut words = vec![0; bits::words_for(len)];
        self.fill(&mut words);
        bits::truncate(&mut words, len);
        words
    }

    /// Uniform among the invertible maps, which the triangles of a GeMSS key are not.
    fn map(&mut self, dimension: usize, affine: bool) -> AffineMap {
        loop {
            let matrix = BitMatrix::from_rows(dimension, dimension, |_, row| self.fill(row));
            match AffineMap::from_matrix(matrix) {
                Some(map) if affine => return map.with_offset(&self.vector(dimension)),
                Some(map) => return map,
                None => {}
            }
        }
    }
}

impl Planted {
    pub(crate) fn new(numbers: Numbers, affine: bool, seed: &[u8]) -> Result<Self> {
        let Numbers { n, vinegar, .. } = numbers;
        let field = Field::with_degree(n).context("n is out of range")?;
        let support = Support::new(numbers.degree, vinegar)?.without_odd_terms(numbers.sparsity);

        let sponge = Shake256::default().chain(b"gemss instance").chain(seed);
        let mut stream = Stream(sponge.finalize_xof());
        let central = CentralMap::monic(field, support, |words| stream.fill(words));
        let (input, output) = (stream.map(n + vinegar, affine), stream.map(n, affine));
        let trapdoor = Trapdoor::new(input, central, output, numbers.minus)?;

        let shape = trapdoor.shape();
        let mut system = System::from_bytes(shape, Layout::Hybrid, &trapdoor.public_key())?;
        let solution = stream.vector(shape.variables());
        let mut target = vec![0; shape.value_words()];
        system.evaluate(&solution, &mut target);
        system.add_to_cell(Monomial::One, &target);
        Ok(Self {
            trapdoor,
            system,
            solution,
            target,
        })
    }

    pub(crate) fn system(&self) -> &System {
        &self.system
    }

    /// The value of each variable, 0 or 1.
    pub(crate) fn solution(&self) -> Vec<u8> {
        unpack(&self.solution, self.system.shape().variables())
    }

    /// Writes the trapdoor as JSON, as docs/command-line.md describes it.
    pub(crate) fn write_secret(&self, writer: &mut dyn Write) -> io::Result<()> {
        let (central, shape) = (self.trapdoor.central(), self.trapdoor.shape());
        let (field, support) = (central.field(), central.support());
        let terms = central.terms().map(|(term, coefficient)| {
            let vinegar = match term.vinegar {
                VinegarMonomial::One => vec![],
                VinegarMonomial::Bit(a) => vec![a],
                VinegarMonomial::Product(a, b) => vec![a, b],
            };
            let coefficient = bit_string(&coefficient.0, field.degree());
            json!({ "exponent": term.exponent, "vinegar": vinegar, "coefficient": coefficient })
        });
        let mut secret = json!({
            "n": field.degree(),
            "degree": support.degree(),
            "minus": field.degree() - shape.equations(),
            "vinegar": support.vinegar(),
            "modulus": field.modulus().exponents().collect::<Vec<_>>(),
            "solution": bit_string(&self.solution, shape.variables()),
            "target": bit_string(&self.target, shape.equations()),
            "S": map_json(self.trapdoor.input()),
            "T": map_json(self.trapdoor.output()),
        });
        secret["F"] = terms.collect();
        let mut writer = BufWriter::new(writer);
        serde_json::to_writer_pretty(&mut writer, &secret)?;
        writeln!(writer)?;
        writer.flush()
    }
}

fn unpack(words: &[u64], len: usize) -> Vec<u8> {
    (0..len).map(|i| bits::get(words, i).into()).collect()
}

/// The digits 0 and 1, bit 0 first.
fn bit_string(words: &[u64], len: usize) -> String {
    let digits = unpack(words, len).into_iter();
    digits.map(|bit| char::from(b'0' + bit)).collect()
}

fn map_json(map: &AffineMap) -> Value {
    let (matrix, dimension) = (map.matrix(), map.dimension());
    let rows = (0..dimension).map(|i| bit_string(matrix.row(i), dimension));
    json!({ "matrix": rows.collect::<Value>(), "offset": bit_string(map.offset(), dimension) })
}
