//! What places, periods, labels and shares are called, in one language.

use foldhash::HashMap;
use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use crate::analysis::barometer::table::Place;
use crate::analysis::barometer::{Barometer, Grain, Period, Share};
use crate::feedback::ward_words;
use crate::report::chart::{Colour, Mark};
use crate::report::{Error, Locale, Markup, Pages};
use crate::stats::Interval;
use crate::taxonomy::{Language, Taxonomy};

/// From this many comments, a tenth of a point means something.
const PRECISE_FROM: u32 = 1000;

/// A barometer and its words.
pub(super) struct Names<'a> {
    pub barometer: &'a Barometer,
    pub pages: &'a Pages,
    pub language: Language,
    pub places: Vec<Place>,
    pub categories: Vec<&'a str>,
    /// One, with no name, if the taxonomy has none.
    pub tones: Vec<Tone>,
    /// By label, as it stands under a quote.
    pub tags: Vec<Markup>,
    place_ids: HashMap<Place, String>,
    place_names: HashMap<Place, String>,
    period_names: HashMap<Option<Period>, String>,
}

#[derive(Serialize)]
pub(super) struct Tone {
    pub rank: usize,
    pub name: String,
    /// Of its commonest categories.
    pub heading: String,
    pub colour: Colour,
}

/// A share in words.
#[derive(Serialize)]
pub(super) struct Reading {
    pub share: String,
    pub count: String,
    pub interval: String,
}

impl<'a> Names<'a> {
    pub fn new(barometer: &'a Barometer, pages: &'a Pages) -> Result<Self, Error> {
        let (Locale(language), places) = (pages.locale(), barometer.places());
        let place_name = |&place: &Place| {
            let name = match place {
                Place::Hospital => pages.say("hospital", &[])?,
                Place::Division(division) => division_name(&barometer.divisions[division], pages)?,
                Place::Ward(ward) => {
                    barometer.wards[ward].name.clone().map_or_else(|| pages.say("no_ward", &[]), Ok)?
                }
            };
            Ok((place, name))
        };
        let periods = barometer.periods.keys().copied().map(Some).chain([None]);
        let categories: Vec<_> = barometer.taxonomy.categories().map(|category| category.name.get(language)).collect();
        let tones = tones(&barometer.taxonomy, pages)?;
        let labels = categories.iter().flat_map(|&category| tones.iter().map(move |tone| (category, tone)));
        let tag = |(category, tone)| pages.fragment("tag.html", &context! { category, tone => Serde(tone) });
        Ok(Self {
            tags: labels.map(tag).collect::<Result<_, _>>()?,
            place_ids: places.iter().enumerate().map(|(number, &place)| (place, number.to_string())).collect(),
            place_names: places.iter().map(place_name).collect::<Result<_, Error>>()?,
            period_names: periods.map(|when| Ok((when, period_name(when, pages)?))).collect::<Result<_, Error>>()?,
            categories,
            tones,
            barometer,
            pages,
            language,
            places,
        })
    }

    /// Empty for the one nameless ward of a barometer that has no wards.
    pub fn place(&self, place: Place) -> &str {
        self.place_names.get(&place).map_or("", String::as_str)
    }

    /// What a page's script calls a place. Numbers follow the alphabet, and so tell nothing of the records' order.
    pub fn place_id(&self, place: Place) -> &str {
        self.place_ids.get(&place).map_or("0", String::as_str)
    }

    pub fn period(&self, when: Option<Period>) -> &str {
        self.period_names.get(&when).map_or("", String::as_str)
    }

    pub fn is_incomplete(&self, when: Option<Period>) -> bool {
        when.is_some_and(|period| self.barometer.periods[&period].incomplete)
    }

    /// The period's name, marked if it is incomplete.
    pub fn period_marked(&self, when: Option<Period>) -> Result<String, Error> {
        let name = self.period(when);
        if self.is_incomplete(when) {
            self.pages.say("incomplete", &[("period", name.into())])
        } else {
            Ok(name.into())
        }
    }

    pub fn labels(&self) -> std::ops::Range<usize> {
        0..self.categories.len() * self.tones.len()
    }

    pub fn labels_in(&self, tone: &Tone) -> impl Iterator<Item = usize> + use<> {
        self.labels().skip(tone.rank).step_by(self.tones.len())
    }

    pub fn category_of(&self, label: usize) -> &str {
        self.categories[label / self.tones.len()]
    }

    pub fn tone_of(&self, label: usize) -> &Tone {
        &self.tones[label % self.tones.len()]
    }

    pub fn implication(&self, rank: usize) -> &str {
        self.barometer.taxonomy.implications()[rank].text(self.language)
    }

    /// The page's script writes the same.
    pub fn reading(&self, share: Share) -> Reading {
        let (locale, decimals, Interval { low, high }) =
            (self.pages.locale(), decimals(share.comments), share.interval());
        let least = 10f64.powi(-2 - decimals as i32);
        let rounds_to_zero = share.count > 0 && rounded(share.value(), decimals) == 0;
        Reading {
            share: if rounds_to_zero {
                format!("<{}", locale.percent(least, decimals))
            } else {
                locale.percent(share.value(), decimals)
            },
            count: self.fraction(share),
            interval: format!("{}–{}", locale.decimal(low * 100.0, decimals), locale.percent(high, decimals)),
        }
    }

    pub fn mark(&self, share: Share) -> Mark {
        let Interval { low, high } = share.interval();
        Mark::within(share.value(), low, high).noting(self.fraction(share))
    }

    fn fraction(&self, Share { count, comments }: Share) -> String {
        let locale = self.pages.locale();
        locale.count(count.into()) + "/" + &locale.count(comments.into())
    }
}

/// How many decimals a percentage of this many comments is written with.
pub(super) fn decimals(comments: u32) -> usize {
    usize::from(comments >= PRECISE_FROM)
}

/// A percentage as it is written, without its decimal point.
pub(super) fn rounded(share: f64, decimals: usize) -> u32 {
    (share * 100.0 * 10f64.powi(decimals as i32)).round() as u32
}

/// The name says that it is a division, if it does not already.
fn division_name(name: &str, pages: &Pages) -> Result<String, Error> {
    let word = pages.say("book.division", &[])?.to_lowercase();
    Ok(if ward_words(name).contains(&ward_words(&word)) { name.to_owned() } else { format!("{name} ({word})") })
}

fn period_name(when: Option<Period>, pages: &Pages) -> Result<String, Error> {
    let Some(Period::Dated(first, grain)) = when else {
        return pages.say(if when.is_some() { "no_date" } else { "all_periods" }, &[]);
    };
    let part = match grain {
        Grain::Year => return Ok(first.year().to_string()),
        Grain::Quarter => pages.say("quarter", &[("n", ((first.month() + 2) / 3).into())])?,
        Grain::Month => {
            pages.say("months", &[])?.split(' ').nth(first.month() as usize - 1).unwrap_or_default().to_owned()
        }
    };
    Ok(format!("{part} {}", first.year()))
}

fn tones(taxonomy: &Taxonomy, pages: &Pages) -> Result<Vec<Tone>, Error> {
    if taxonomy.tones().is_empty() {
        return Ok(vec![Tone {
            rank: 0,
            name: String::new(),
            heading: pages.say("top.any", &[])?,
            colour: Colour::Blue,
        }]);
    }
    let is_usual = |id: &str| ["positive", "negative"].contains(&id);
    // Blue and orange mean praise and complaint wherever those exist.
    let mut spare =
        (if taxonomy.tones().iter().any(|tone| is_usual(tone.id.as_str())) { 2 } else { 0 }..).map(Colour::nth);
    let mut tones = Vec::new();
    for (rank, tone) in taxonomy.tones().iter().enumerate() {
        tones.push(if is_usual(tone.id.as_str()) {
            let [name, heading] = ["tone", "top"].map(|what| pages.say(&format!("{what}.{}", tone.id), &[]));
            let colour = if tone.id.as_str() == "positive" { Colour::Blue } else { Colour::Orange };
            Tone { rank, name: name?, heading: heading?, colour }
        } else {
            let name = tone.name.get(pages.locale().0);
            let heading = pages.say("top.other", &[("tone", name.into())])?;
            Tone { rank, name: name.to_owned(), heading, colour: spare.next().unwrap_or(Colour::Grey) }
        });
    }
    Ok(tones)
}
