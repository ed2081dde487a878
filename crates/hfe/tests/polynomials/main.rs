//! Polynomials through their public interface, against schoolbook arithmetic and brute force.

mod arithmetic;
mod interface;
mod model;
mod roots;
