//! Compiles and runs every Rust snippet of the README and of the pages under `docs/`.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    algorithms: "docs/algorithms.md",
    architecture: "docs/architecture.md",
    c_interface: "docs/c-interface.md",
    command_line: "docs/command-line.md",
    contributing: "docs/contributing.md",
    dualmodems: "docs/dualmodems.md",
    formats: "docs/formats.md",
    glp: "docs/glp.md",
    gui: "docs/gui.md",
    key_generation: "docs/key-generation.md",
    mq_formats: "docs/mq-formats.md",
    performance: "docs/performance.md",
    schemes: "docs/schemes.md",
    security: "docs/security.md",
}
