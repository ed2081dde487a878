//! The standard traits of run-time keys.

/// Gives run-time keys with `parameters` and `as_bytes` their comparisons and a `Debug` that shows
/// only the set.
macro_rules! key_manners {
    (secret $key:ident) => {
        key_manners!(debug $key);

        impl ctutils::CtEq for $key {
            fn ct_eq(&self, other: &Self) -> ctutils::Choice {
                if self.parameters != other.parameters {
                    return ctutils::Choice::FALSE;
                }
                ctutils::CtEq::ct_eq(self.as_bytes(), other.as_bytes())
            }
        }

        /// Takes constant time.
        impl PartialEq for $key {
            fn eq(&self, other: &Self) -> bool {
                ctutils::CtEq::ct_eq(self, other).to_bool()
            }
        }

        impl Eq for $key {}

        impl zeroize::ZeroizeOnDrop for $key {}
    };
    (public $key:ident $(<$storage:ident>)?) => {
        key_manners!(debug $key $(<$storage>)?);

        impl$(<$storage: AsRef<[u8]>>)? PartialEq for $key$(<$storage>)? {
            fn eq(&self, other: &Self) -> bool {
                (self.parameters, self.as_bytes()) == (other.parameters, other.as_bytes())
            }
        }

        impl$(<$storage: AsRef<[u8]>>)? Eq for $key$(<$storage>)? {}

        impl$(<$storage: AsRef<[u8]>>)? core::hash::Hash for $key$(<$storage>)? {
            fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
                core::hash::Hash::hash(&(self.parameters, self.as_bytes()), state);
            }
        }
    };
    (debug $key:ident $(<$storage:ident>)?) => {
        impl$(<$storage>)? core::fmt::Debug for $key$(<$storage>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({}, ..)", stringify!($key), self.parameters)
            }
        }
    };
}

pub(crate) use key_manners;
