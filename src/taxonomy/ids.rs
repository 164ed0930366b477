//! The ids of a taxonomy's entries, each its own type.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        #[serde(transparent)]
        pub struct $name(SmolStr);

        impl $name {
            /// The id as written.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $name {
            fn from(id: &str) -> Self {
                Self(id.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    };
}

id!(
    /// A group of categories, such as `hospitality`.
    ThemeId
);
id!(
    /// A category, such as `meals`.
    CategoryId
);
id!(
    /// A tone, such as `negative`.
    ToneId
);
id!(
    /// An implication, written `CATEGORY.N`.
    ImplicationId
);
id!(
    /// A kind of harm, such as `fall`.
    AlertKind
);

impl ImplicationId {
    /// The category that the id names.
    pub fn category(&self) -> CategoryId {
        self.category_name().into()
    }

    /// [`Self::category`], without a copy.
    pub(crate) fn category_name(&self) -> &str {
        let id = self.as_str();
        id.bytes().rposition(|byte| byte == b'.').map_or(id, |dot| &id[..dot])
    }
}

/// A category with a tone, if the taxonomy has tones. Written `meals:negative`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Label {
    /// What the patient speaks of.
    pub category: CategoryId,
    /// How they speak of it.
    pub tone: Option<ToneId>,
}

impl From<&str> for Label {
    fn from(label: &str) -> Self {
        let (category, tone) = match label.split_once(':') {
            Some((category, tone)) => (category, Some(tone.into())),
            None => (label, None),
        };
        Self { category: category.into(), tone }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.category.as_str())?;
        self.tone.iter().try_for_each(|tone| write!(f, ":{tone}"))
    }
}
