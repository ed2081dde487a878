//! The points of a batch, and their sorting by a digit.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::{Shape, bits};

/// The columns in a *group*: four nibbles.
pub(super) const GROUP: usize = 16;

/// Points as groups. Zeros in front of the first variable make the last group a whole one.
pub(super) struct Points {
    pub(super) count: usize,
    pub(super) lead: usize,
    pub(super) groups: usize,
    /// `groups` for each point, and one more at the end.
    pub(super) data: Vec<u16>,
}

impl Points {
    pub(super) fn new(shape: Shape, points: &[u64], count: usize) -> Self {
        let groups = shape.variables().div_ceil(GROUP);
        let lead = groups * GROUP - shape.variables();
        let mut data = Vec::with_capacity(count * groups + 1);
        let mut moved = vec![0; shape.point_words()];
        for index in 0..count {
            bits::copy(
                &mut moved,
                lead,
                &points[index * shape.point_words()..],
                0,
                shape.variables(),
            );
            data.extend((0..groups).map(|group| (moved[group / 4] >> (group % 4 * GROUP)) as u16));
        }
        data.push(0);
        Self {
            count,
            lead,
            groups,
            data,
        }
    }

    /// A longer digit saves lookups, and takes more steps to tabulate.
    pub(super) fn digit_bits(&self) -> usize {
        match self.count {
            ..80 => 2,
            80..320 => 3,
            320..1100 => 4,
            1100..2800 => 5,
            _ => 6,
        }
    }
}

/// The indices of the points, by the value of one digit.
pub(super) struct Buckets {
    capacity: usize,
    lens: [usize; 64],
    members: Vec<u16>,
}

impl Buckets {
    pub(super) fn new(points: &Points) -> Self {
        // An odd number of cache lines keeps the buckets from evicting each other.
        let capacity = 32 * (points.count.div_ceil(32) | 1);
        Self {
            capacity,
            lens: [0; 64],
            members: vec![0; capacity << points.digit_bits()],
        }
    }

    pub(super) fn sort(&mut self, points: &Points, digit: Range<usize>) {
        let (first, mask) = (digit.start + points.lead, (1 << digit.len()) - 1);
        self.lens = [0; 64];
        let pairs = points.data[first / GROUP..]
            .windows(2)
            .step_by(points.groups);
        for (index, pair) in pairs.enumerate() {
            let bits = u32::from(pair[0]) | u32::from(pair[1]) << GROUP;
            let value = (bits >> (first % GROUP) & mask) as usize % 64;
            self.members[value * self.capacity + self.lens[value]] = index as u16;
            self.lens[value] += 1;
        }
    }

    #[inline]
    pub(super) fn get(&self, value: usize) -> &[u16] {
        &self.members[value * self.capacity..][..self.lens[value]]
    }
}
