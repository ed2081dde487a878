//! Parameter sets as types.

use crate::{Parameters, Variant};

/// A parameter set as a type. [`parameter_set!`](crate::parameter_set) declares one of your own.
pub trait ParameterSet: Copy + core::fmt::Debug + Eq + Send + Sync + 'static {
    /// The set as a value.
    const PARAMETERS: Parameters;
}

/// Declares a [`ParameterSet`] from its [`Numbers`](crate::Numbers), and a [`Variant`] unless it is
/// GeMSS.
///
/// ```
/// use gemss::{RootRule, Variant};
///
/// gemss::parameter_set! {
///     /// Small enough to attack.
///     pub Toy { level: 128, n: 23, degree: 17, minus: 2, vinegar: 3, iterations: 2, sparsity: 0 }
/// }
/// gemss::parameter_set! {
///     UniqueToy { level: 128, n: 23, degree: 18, minus: 2, vinegar: 3, iterations: 2, sparsity: 1 }
///     with Variant::GEMSS.with_root_rule(RootRule::Unique)
/// }
/// ```
///
/// Nonsense is a compile error that names the cause, even if the type is never used. Here the
/// degree has three bits set:
///
/// ```compile_fail,E0080
/// gemss::parameter_set! {
///     pub Toy { level: 128, n: 23, degree: 19, minus: 2, vinegar: 3, iterations: 2, sparsity: 0 }
/// }
/// ```
#[macro_export]
macro_rules! parameter_set {
    ($(#[$meta:meta])* $vis:vis $set:ident { $($numbers:tt)* }) => {
        $crate::parameter_set! {
            $(#[$meta])* $vis $set { $($numbers)* } with $crate::Variant::GEMSS
        }
    };
    ($(#[$meta:meta])* $vis:vis $set:ident { $($numbers:tt)* } with $variant:expr) => {
        $crate::parameter_set! {
            $(#[$meta])* $vis $set =
                $crate::Parameters::declare($crate::Numbers { $($numbers)* }, $variant)
        }
    };
    ($(#[$meta:meta])* $vis:vis $set:ident = $parameters:expr) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $vis struct $set;

        impl $crate::ParameterSet for $set {
            const PARAMETERS: $crate::Parameters = $parameters;
        }

        const _: $crate::Parameters = <$set as $crate::ParameterSet>::PARAMETERS;
    };
}

macro_rules! named_sets {
    ($($(#[$doc:meta])* $set:ident = $name:literal $row:tt $variant:ident;)*) => {
        $(parameter_set! {
            $(#[$doc])* pub $set = Parameters::named($name, $row, Variant::$variant)
        })*

        pub(crate) const ALL: &[Parameters] = &[$($set::PARAMETERS),*];
    };
}

// [λ, n, D, Δ, v, nb_ite, s]
named_sets! {
    /// GeMSS128.
    Gemss128 = "gemss128" [128, 174, 513, 12, 12, 4, 0] GEMSS;
    /// GeMSS192.
    Gemss192 = "gemss192" [192, 265, 513, 22, 20, 4, 0] GEMSS;
    /// GeMSS256.
    Gemss256 = "gemss256" [256, 354, 513, 30, 33, 4, 0] GEMSS;
    /// BlueGeMSS128.
    BlueGemss128 = "bluegemss128" [128, 175, 129, 13, 14, 4, 0] GEMSS;
    /// BlueGeMSS192.
    BlueGemss192 = "bluegemss192" [192, 265, 129, 22, 23, 4, 0] GEMSS;
    /// BlueGeMSS256.
    BlueGemss256 = "bluegemss256" [256, 358, 129, 34, 32, 4, 0] GEMSS;
    /// RedGeMSS128.
    RedGemss128 = "redgemss128" [128, 177, 17, 15, 15, 4, 0] GEMSS;
    /// RedGeMSS192.
    RedGemss192 = "redgemss192" [192, 266, 17, 23, 25, 4, 0] GEMSS;
    /// RedGeMSS256.
    RedGemss256 = "redgemss256" [256, 358, 17, 34, 35, 4, 0] GEMSS;
    /// WhiteGeMSS128.
    WhiteGemss128 = "whitegemss128" [128, 175, 513, 12, 12, 3, 0] GEMSS;
    /// WhiteGeMSS192.
    WhiteGemss192 = "whitegemss192" [192, 268, 513, 21, 21, 3, 0] GEMSS;
    /// WhiteGeMSS256.
    WhiteGemss256 = "whitegemss256" [256, 364, 513, 31, 29, 3, 0] GEMSS;
    /// CyanGeMSS128.
    CyanGemss128 = "cyangemss128" [128, 177, 129, 14, 13, 3, 0] GEMSS;
    /// CyanGeMSS192.
    CyanGemss192 = "cyangemss192" [192, 270, 129, 23, 22, 3, 0] GEMSS;
    /// CyanGeMSS256.
    CyanGemss256 = "cyangemss256" [256, 364, 129, 31, 32, 3, 0] GEMSS;
    /// MagentaGeMSS128.
    MagentaGemss128 = "magentagemss128" [128, 178, 17, 15, 15, 3, 0] GEMSS;
    /// MagentaGeMSS192.
    MagentaGemss192 = "magentagemss192" [192, 271, 17, 24, 24, 3, 0] GEMSS;
    /// MagentaGeMSS256.
    MagentaGemss256 = "magentagemss256" [256, 366, 17, 33, 33, 3, 0] GEMSS;
    /// FGeMSS(266).
    FGemss128 = "fgemss128" [128, 266, 129, 10, 11, 1, 0] GEMSS;
    /// FGeMSS(402).
    FGemss192 = "fgemss192" [192, 402, 640, 18, 18, 1, 0] GEMSS;
    /// FGeMSS(537).
    FGemss256 = "fgemss256" [256, 537, 1152, 25, 26, 1, 0] GEMSS;
    /// The inner layer of DualModeMS128, on its own.
    InnerDualModeMs128 = "inner-dualmodems128" [128, 266, 129, 10, 11, 1, 0] GEMSS;
    /// The inner layer of DualModeMS192, on its own.
    InnerDualModeMs192 = "inner-dualmodems192" [192, 402, 129, 18, 18, 1, 0] GEMSS;
    /// The inner layer of DualModeMS256, on its own.
    InnerDualModeMs256 = "inner-dualmodems256" [256, 544, 129, 32, 32, 1, 0] GEMSS;
    /// The sparse form of GeMSS128.
    SparseGemss128 = "sparsegemss128" [128, 174, 514, 12, 12, 4, 3] GEMSS;
    /// The sparse form of GeMSS192.
    SparseGemss192 = "sparsegemss192" [192, 265, 514, 22, 20, 4, 3] GEMSS;
    /// The sparse form of GeMSS256.
    SparseGemss256 = "sparsegemss256" [256, 354, 514, 30, 33, 4, 3] GEMSS;
    /// The sparse form of BlueGeMSS128.
    SparseBlueGemss128 = "sparsebluegemss128" [128, 175, 130, 13, 14, 4, 3] GEMSS;
    /// The sparse form of BlueGeMSS192.
    SparseBlueGemss192 = "sparsebluegemss192" [192, 265, 130, 22, 23, 4, 3] GEMSS;
    /// The sparse form of BlueGeMSS256.
    SparseBlueGemss256 = "sparsebluegemss256" [256, 358, 130, 34, 32, 4, 3] GEMSS;
    /// The sparse form of WhiteGeMSS128.
    SparseWhiteGemss128 = "sparsewhitegemss128" [128, 175, 514, 12, 12, 3, 3] GEMSS;
    /// The sparse form of WhiteGeMSS192.
    SparseWhiteGemss192 = "sparsewhitegemss192" [192, 268, 514, 21, 21, 3, 3] GEMSS;
    /// The sparse form of WhiteGeMSS256.
    SparseWhiteGemss256 = "sparsewhitegemss256" [256, 364, 514, 31, 29, 3, 3] GEMSS;
    /// The sparse form of CyanGeMSS128.
    SparseCyanGemss128 = "sparsecyangemss128" [128, 177, 130, 14, 13, 3, 3] GEMSS;
    /// The sparse form of CyanGeMSS192.
    SparseCyanGemss192 = "sparsecyangemss192" [192, 270, 130, 23, 22, 3, 3] GEMSS;
    /// The sparse form of CyanGeMSS256.
    SparseCyanGemss256 = "sparsecyangemss256" [256, 364, 130, 31, 32, 3, 3] GEMSS;
    /// Low-end GeMSS128 with n = 172.
    Gemss128N172 = "gemss128-n172" [128, 172, 513, 10, 14, 4, 0] GEMSS;
    /// Low-end GeMSS128 with n = 176.
    Gemss128N176 = "gemss128-n176" [128, 176, 513, 14, 10, 4, 0] GEMSS;
    /// Low-end GeMSS192 with n = 264.
    Gemss192N264 = "gemss192-n264" [192, 264, 513, 21, 21, 4, 0] GEMSS;
    /// Low-end GeMSS256 with n = 352.
    Gemss256N352 = "gemss256-n352" [256, 352, 513, 28, 35, 4, 0] GEMSS;
    /// Low-end GeMSS256 with n = 356.
    Gemss256N356 = "gemss256-n356" [256, 356, 513, 32, 31, 4, 0] GEMSS;
    /// Low-end BlueGeMSS128 with n = 176.
    BlueGemss128N176 = "bluegemss128-n176" [128, 176, 129, 14, 13, 4, 0] GEMSS;
    /// Low-end BlueGeMSS192 with n = 264.
    BlueGemss192N264 = "bluegemss192-n264" [192, 264, 129, 21, 24, 4, 0] GEMSS;
    /// Low-end BlueGeMSS256 with n = 356.
    BlueGemss256N356 = "bluegemss256-n356" [256, 356, 129, 32, 34, 4, 0] GEMSS;
    /// Low-end BlueGeMSS256 with n = 360.
    BlueGemss256N360 = "bluegemss256-n360" [256, 360, 129, 36, 30, 4, 0] GEMSS;
    /// Low-end RedGeMSS128 with n = 176.
    RedGemss128N176 = "redgemss128-n176" [128, 176, 17, 14, 16, 4, 0] GEMSS;
    /// Low-end RedGeMSS192 with n = 264.
    RedGemss192N264 = "redgemss192-n264" [192, 264, 17, 21, 27, 4, 0] GEMSS;
    /// Low-end RedGeMSS192 with n = 268.
    RedGemss192N268 = "redgemss192-n268" [192, 268, 17, 25, 23, 4, 0] GEMSS;
    /// Low-end RedGeMSS256 with n = 360.
    RedGemss256N360 = "redgemss256-n360" [256, 360, 17, 36, 33, 4, 0] GEMSS;
    /// Salted FGeMSS(266).
    FGemss128EufCma = "fgemss128-eufcma" [128, 266, 129, 10, 11, 1, 0] EUF_CMA;
    /// Salted FGeMSS(402).
    FGemss192EufCma = "fgemss192-eufcma" [192, 402, 640, 18, 18, 1, 0] EUF_CMA;
    /// Salted FGeMSS(537).
    FGemss256EufCma = "fgemss256-eufcma" [256, 537, 1152, 25, 26, 1, 0] EUF_CMA;
    /// MQsoft's Gui-184.
    MqsoftGui184 = "mqsoft-gui184" [128, 184, 33, 16, 16, 4, 0] MQSOFT_GUI;
    /// MQsoft's Gui-185.
    MqsoftGui185 = "mqsoft-gui185" [128, 185, 33, 16, 16, 4, 0] MQSOFT_GUI;
    /// MQsoft's Gui-312.
    MqsoftGui312 = "mqsoft-gui312" [192, 312, 129, 24, 20, 2, 0] MQSOFT_GUI;
    /// MQsoft's Gui-313.
    MqsoftGui313 = "mqsoft-gui313" [192, 313, 129, 24, 20, 2, 0] MQSOFT_GUI;
    /// MQsoft's Gui-448.
    MqsoftGui448 = "mqsoft-gui448" [256, 448, 513, 32, 28, 2, 0] MQSOFT_GUI;
    /// MQsoft's salted Gui-184.
    MqsoftGui184Salted = "mqsoft-gui184-salted" [128, 184, 33, 16, 16, 4, 0] MQSOFT_GUI_SALTED;
    /// MQsoft's salted Gui-185.
    MqsoftGui185Salted = "mqsoft-gui185-salted" [128, 185, 33, 16, 16, 4, 0] MQSOFT_GUI_SALTED;
    /// MQsoft's salted Gui-312.
    MqsoftGui312Salted = "mqsoft-gui312-salted" [192, 312, 129, 24, 20, 2, 0] MQSOFT_GUI_SALTED;
    /// MQsoft's salted Gui-313.
    MqsoftGui313Salted = "mqsoft-gui313-salted" [192, 313, 129, 24, 20, 2, 0] MQSOFT_GUI_SALTED;
    /// MQsoft's salted Gui-448.
    MqsoftGui448Salted = "mqsoft-gui448-salted" [256, 448, 513, 32, 28, 2, 0] MQSOFT_GUI_SALTED;
    /// MQsoft's QUARTZ, version 2.
    Quartz = "quartz" [128, 103, 129, 3, 4, 4, 0] QUARTZ;
    /// MQsoft's QUARTZ, version 1.
    QuartzV1 = "quartz-v1" [128, 103, 129, 3, 4, 4, 0] QUARTZ_V1;
}
