//! Tables 12 to 14 of the MQsoft paper, roots of dense and of split polynomials, and crossovers.
//!
//! Arguments choose among the tables `frobenius`, `gcd`, `hfe`, `dense`, `split` and `methods`.
//! `n=N` and `degree=D` keep only those rows, or for the last three tables measure any N and D.
//! NTL takes minutes over the rows above degree 1024, and runs there only with `slow`.

mod paper;
mod peer;

use gemss_benches::{Cell, Format, Race, Report, Table};
use gf2n::{Field, Limbs};
use hfe::runtime::{Poly, SparsePoly};
use hfe::{Method, hfe_exponents};
use peer::Job;
use rand::SeedableRng;
use rand::rngs::StdRng;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

struct Bench {
    rng: StdRng,
    ns: Vec<usize>,
    degrees: Vec<usize>,
    is_slow: bool,
}

fn numbers<const N: usize>(values: [usize; N]) -> impl Iterator<Item = Cell> {
    values.into_iter().map(|value| value.to_string().into())
}

fn millions<const N: usize>(figures: [f64; N]) -> [Cell; N] {
    figures.map(|figure| Cell::Cycles(1e6 * figure))
}

fn chosen(choice: &[usize], usual: &[usize]) -> Vec<usize> {
    if choice.is_empty() { usual } else { choice }.to_vec()
}

impl Bench {
    fn wants(&self, n: usize, degree: usize) -> bool {
        chosen(&self.ns, &[n]).contains(&n) && chosen(&self.degrees, &[degree]).contains(&degree)
    }

    fn grid(&self, ns: &[usize], degrees: &[usize]) -> Vec<[usize; 2]> {
        let degrees = chosen(&self.degrees, degrees);
        let row = |n| degrees.iter().map(move |&degree| [n, degree]);
        chosen(&self.ns, ns).into_iter().flat_map(row).collect()
    }

    fn element(&mut self, field: &Field) -> Limbs {
        let Ok(element) = field.try_random(&mut self.rng);
        element
    }

    /// A random monic polynomial with terms at `exponents`, the last of which is its degree.
    fn monic(&mut self, n: usize, exponents: impl Iterator<Item = usize>) -> Outcome<Poly> {
        let field = Field::with_degree(n)?;
        let mut terms: Vec<_> = exponents.map(|e| (e, self.element(&field))).collect();
        terms.last_mut().ok_or("no exponents")?.1 = Limbs::ONE;
        Ok(SparsePoly::from_terms(&field, terms)?.to_dense()?)
    }

    fn hfe(&mut self, [n, degree, odd]: paper::Hfe) -> Outcome<Poly> {
        self.monic(n, hfe_exponents(degree).filter(|e| e % 2 == 0 || *e <= odd))
    }

    /// The cycles of each contender, NTL's, and the gain of the first on NTL.
    fn race(&self, race: Race<'_>, job: Job, inputs: &[&Poly]) -> (Vec<f64>, Vec<Cell>) {
        let (ours, ntl) = if self.is_slow || inputs[0].degree() <= Some(1024) {
            peer::beside_ntl(race, job, inputs)
        } else {
            (peer::cycles(race), None)
        };
        let gain = |ntl| [Cell::Cycles(ntl), Cell::Ratio(ntl / ours[0])];
        let ntl = ntl.map_or([Cell::Empty, Cell::Empty], gain);
        let cells = ours.iter().copied().map(Cell::Cycles).chain(ntl).collect();
        (ours, cells)
    }

    fn hfe_table(
        &mut self,
        title: &str,
        rows: &[(paper::Hfe, [f64; 2])],
        job: Job,
    ) -> Outcome<Table> {
        let columns = "n,D,d,ours,NTL,gain,paper's NTL,paper's MQsoft,gain on MQsoft";
        let mut table = Table::new(title, columns.split(','));
        for &(shape, paper) in rows {
            if !self.wants(shape[0], shape[1]) {
                continue;
            }
            let f = self.hfe(shape)?;
            let race = match job {
                Job::Frobenius => Race::new().enter(|| f.frobenius()),
                _ => Race::new().enter(|| f.roots()),
            };
            let (ours, cells) = self.race(race, job, &[&f]);
            let gain = Cell::Ratio(1e6 * paper[1] / ours[0]);
            table.push(
                numbers(shape)
                    .chain(cells)
                    .chain(millions(paper))
                    .chain([gain]),
            );
        }
        Ok(table)
    }

    fn gcd_table(&mut self) -> Outcome<Table> {
        let columns =
            "n,D,ours,classical,half-gcd,NTL,gain,paper's NTL,paper's gcd,paper's half-gcd";
        let mut table = Table::new("Table 13: the gcd", columns.split(','));
        for ([n, degree], paper) in paper::GCD {
            if !self.wants(n, degree) {
                continue;
            }
            let (f, g) = (&self.monic(n, 0..=degree)?, &self.monic(n, 0..degree)?);
            let methods = [Method::Automatic, Method::Classical, Method::Subquadratic];
            let race = (methods.into_iter()).fold(Race::new(), |race, method| {
                race.enter(move || f.gcd_by(g, method))
            });
            let (_, cells) = self.race(race, Job::Gcd, &[f, g]);
            table.push(numbers([n, degree]).chain(cells).chain(millions(paper)));
        }
        Ok(table)
    }

    fn roots_table(&mut self, title: &str, job: Job) -> Outcome<Table> {
        let mut table = Table::new(title, ["n", "degree", "ours", "NTL", "gain"]);
        for [n, degree] in self.grid(&[64, 174], &[16, 64, 100, 256, 300, 1024, 4096]) {
            let f = if let Job::Split = job {
                let field = Field::with_degree(n)?;
                Poly::from_roots(
                    &field,
                    Vec::from_iter((0..degree).map(|_| self.element(&field))),
                )?
            } else {
                self.monic(n, 0..=degree)?
            };
            let race = match job {
                // NTL's search would never end on a repeated root.
                Job::Split => f.split().map(|_| Race::new().enter(|| f.split()))?,
                _ => Race::new().enter(|| f.roots()),
            };
            table.push(numbers([n, degree]).chain(self.race(race, job, &[&f]).1));
        }
        Ok(table)
    }

    fn methods_table(&mut self) -> Outcome<Table> {
        let columns = "n,D,long product,fast product,long division,Newton,Euclid,half-gcd";
        let title = "Crossovers: D by D, 2D over D, and the gcd at degree D";
        let mut table = Table::new(title, columns.split(','));
        for [n, degree] in self.grid(&[64, 174], &[32, 64, 128, 256, 512, 1024, 2048, 4096, 8192]) {
            let (f, g) = (&self.monic(n, 0..=degree)?, &self.monic(n, 0..degree)?);
            let dividend = &self.monic(n, 0..2 * degree)?;
            let operations: [&dyn Fn(Method) -> bool; 3] = [
                &|method| f.mul_by(g, method).is_ok(),
                &|method| dividend.div_rem_by(f, method).is_ok(),
                &|method| f.gcd_by(g, method).is_ok(),
            ];
            let race = operations.into_iter().fold(Race::new(), |race, operation| {
                race.enter(|| operation(Method::Classical))
                    .enter(|| operation(Method::Subquadratic))
            });
            let cycles = peer::cycles(race).into_iter().map(Cell::Cycles);
            table.push(numbers([n, degree]).chain(cycles));
        }
        Ok(table)
    }
}

fn main() -> Outcome<()> {
    let mut bench = Bench {
        rng: StdRng::seed_from_u64(1),
        ns: Vec::new(),
        degrees: Vec::new(),
        is_slow: false,
    };
    let mut names = Vec::new();
    for argument in std::env::args().skip(1).filter(|a| !a.starts_with("--")) {
        match argument.split_once('=') {
            Some(("n", n)) => bench.ns.push(n.parse()?),
            Some(("degree", degree)) => bench.degrees.push(degree.parse()?),
            _ if argument == "slow" => bench.is_slow = true,
            _ => names.push(argument),
        }
    }
    if names.is_empty() {
        names.extend(["frobenius", "gcd", "hfe", "dense", "split", "methods"].map(String::from));
    }
    let tables = names.iter().map(|name| match name.as_str() {
        "frobenius" => bench.hfe_table(
            "Table 12: the Frobenius map",
            &paper::FROBENIUS,
            Job::Frobenius,
        ),
        "gcd" => bench.gcd_table(),
        "hfe" => bench.hfe_table(
            "Table 14: roots of an HFE polynomial",
            &paper::ROOTS,
            Job::Roots,
        ),
        "dense" => bench.roots_table("Roots of a random dense polynomial", Job::Roots),
        "split" => bench.roots_table("Roots of a polynomial that splits", Job::Split),
        "methods" => bench.methods_table(),
        _ => Err(format!("no table is called {name}").into()),
    });
    let mut report = Report::new(tables.collect::<Outcome<Vec<_>>>()?);
    report.notes.push(format!(
        "{} The paper's figures are from Skylake. Ours include setting up for each polynomial. Our \
         `split` also checks that the polynomial splits, which NTL's FindRoots does not.",
        peer::note()
    ));
    println!("{}", report.render(Format::from_args()));
    Ok(())
}
