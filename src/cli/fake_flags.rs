//! The flags of the fake-review filter.

use std::path::PathBuf;

use clap::Args;

use crate::run::{self, FakeFilter};

#[derive(Args)]
pub struct FakeFlags {
    /// Exclude the reviews that this model, from `slca train`, takes for fakes. They keep their alerts
    #[arg(long, value_name = "MODEL", help_heading = "Input")]
    fake_filter: Option<PathBuf>,
    /// That model's label for a fake [default: fake, deceptive or faux]
    #[arg(long, value_name = "LABEL", requires = "fake_filter", help_heading = "Input")]
    fake_label: Option<String>,
}

impl FakeFlags {
    pub fn load(self) -> Result<Option<FakeFilter>, run::Error> {
        self.fake_filter.map(|path| FakeFilter::load(&path, self.fake_label.as_deref(), &())).transpose()
    }
}
