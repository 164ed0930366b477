//! The figures by place and period that can be shown. The others are dropped here, for good.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::Period;
use super::counts::{Counts, Share};
use super::suppression::{Entry, publishable};

/// A row of the table. Divisions and wards are known by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Place {
    Hospital,
    Division(usize),
    Ward(usize),
}

/// A place in one period, or in all of them.
pub(crate) type Key = (Place, Option<Period>);

/// A ward's number and a period.
pub(crate) type Cell = (usize, Period);

#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub counts: Counts,
    /// An all-period figure that covers only the periods shown, as the true one would give away the others.
    pub partial: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    /// `None` if suppressed. A group with no comment has no entry.
    groups: BTreeMap<Key, Option<Group>>,
    /// Periods in no total. Together they are too small, and a total would give them away.
    pub left_out: BTreeSet<Period>,
    /// Periods in which a suppressed cell belongs to a ward whose total is shown.
    crossed: BTreeSet<Period>,
}

/// How closely the comments of a cell may be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Placing {
    pub ward: Option<usize>,
    pub period: Option<Period>,
}

/// What the table must know of a ward.
#[derive(Clone, Debug, Default)]
pub(crate) struct Standing {
    pub division: Option<usize>,
    /// The ward to hide first, if one must protect another.
    pub is_spare: bool,
    /// Settles a tie. A ward's number would not do: it changes from one edition to the next, and two
    /// editions that hide different protectors show both.
    pub key: String,
}

#[derive(PartialEq, Eq, Hash)]
enum Equation {
    /// A place's periods add up to its total.
    Across(Place),
    /// The places within this one add up to it.
    Down(Key),
}

impl Table {
    pub fn new(cells: &HashMap<Cell, Counts>, wards: &[Standing], minimum: u32) -> Self {
        let above = |place| match place {
            Place::Ward(ward) => Some(wards[ward].division.map_or(Place::Hospital, Place::Division)),
            Place::Division(_) => Some(Place::Hospital),
            Place::Hospital => None,
        };
        let mut table = Self { left_out: too_small_together(cells, minimum), ..Self::default() };
        let mut sums: BTreeMap<Key, Counts> = BTreeMap::new();
        for (&(ward, period), counts) in cells {
            for place in std::iter::successors(Some(Place::Ward(ward)), |&place| above(place)) {
                if table.left_out.contains(&period) {
                    table.groups.insert((place, Some(period)), None);
                } else {
                    [Some(period), None]
                        .into_iter()
                        .for_each(|when| sums.entry((place, when)).or_default().add(counts));
                }
            }
        }

        // Periods come before totals, so that next quarter's barometer shows this quarter as this one does.
        let mut sums: Vec<_> = sums.into_iter().collect();
        sums.sort_by_key(|&((place, when), ref counts)| {
            let ward = if let Place::Ward(ward) = place { Some(&wards[ward]) } else { None };
            let (is_spare, key) = (ward.map(|ward| ward.is_spare), ward.map(|ward| &ward.key));
            (place != Place::Hospital, when.is_none(), is_spare, Reverse(counts.comments), key)
        });
        let mut numbers = HashMap::default();
        let mut entry = |&((place, when), ref counts): &(Key, Counts)| {
            let equations = match (place, above(place)) {
                (Place::Ward(_), Some(above)) => [Equation::Across(place), Equation::Down((above, when))],
                (_, Some(above)) => [Equation::Down((place, when)), Equation::Down((above, when))],
                (_, None) => [Equation::Across(place), Equation::Down((place, when))],
            };
            let equations = equations.map(|equation| {
                let next = numbers.len();
                *numbers.entry(equation).or_insert(next)
            });
            Entry {
                equations,
                comments: counts.comments,
                is_total: !matches!((place, when), (Place::Ward(_), Some(_))),
            }
        };
        let shown = publishable(&Vec::from_iter(sums.iter().map(&mut entry)), minimum);
        let groups = sums.into_iter().zip(shown);
        table
            .groups
            .extend(groups.map(|((key, counts), shown)| (key, shown.then_some(Group { counts, partial: false }))));
        table.crossed = cells.keys().filter(|&&cell| table.shows_only_ward(cell)).map(|&(_, period)| period).collect();
        table.add_partial_totals();
        table
    }

    /// The same, but the total of a ward or division covers only its periods that are shown. A true total,
    /// less that of the edition before, would give the period that was added, hidden or not.
    pub fn without_hidden_periods(&self) -> Self {
        let mut table = self.clone();
        for (&(place, when), group) in &self.groups {
            if place != Place::Hospital && group.is_none() && when.is_some_and(|when| !self.left_out.contains(&when)) {
                table.groups.insert((place, None), None);
            }
        }
        table.add_partial_totals();
        table
    }

    pub fn get(&self, place: Place, when: Option<Period>) -> Option<&Group> {
        self.groups.get(&(place, when))?.as_ref()
    }

    pub fn counts(&self, place: Place, when: Option<Period>) -> Option<&Counts> {
        self.get(place, when).map(|group| &group.counts)
    }

    /// Every group of a place that has comments: all periods together, then each.
    pub fn row(&self, place: Place) -> impl Iterator<Item = (Option<Period>, Option<&Group>)> {
        let row = self.groups.range((place, None)..=(place, Some(Period::Undated)));
        row.map(|(&(_, when), group)| (when, group.as_ref()))
    }

    /// The periods shown for a place.
    pub fn periods(&self, place: Place) -> impl Iterator<Item = (Period, &Counts)> {
        self.row(place).filter_map(|(when, group)| Some((when?, &group?.counts)))
    }

    /// Each label's share in the rest of the hospital, over the same periods. It is a difference of shown figures.
    pub fn rest(&self, place: Place, when: Option<Period>) -> Option<impl Fn(usize) -> Share> {
        let own = self.get(place, when)?;
        let spans: Vec<_> =
            if own.partial { self.periods(place).map(|(period, _)| Some(period)).collect() } else { vec![when] };
        let wholes: Vec<_> = spans.into_iter().map(|when| self.counts(Place::Hospital, when)).collect::<Option<_>>()?;
        let comments = wholes.iter().map(|whole| whole.comments).sum::<u32>() - own.counts.comments;
        (comments > 0).then_some(move |label| {
            let count =
                wholes.iter().map(|whole| whole.share(label).count).sum::<u32>() - own.counts.share(label).count;
            Share { count, comments }
        })
    }

    /// What a quote from this cell may say of its ward and period; `None` if it can't be shown at all.
    ///
    /// The cells that share a placing add up to a figure that is shown or can be worked out, so
    /// counting quotes tells nothing new.
    pub fn placing(&self, (ward, period): Cell) -> Option<Placing> {
        self.get(Place::Hospital, None).filter(|_| !self.left_out.contains(&period))?;
        Some(if self.get(Place::Ward(ward), Some(period)).is_some() {
            Placing { ward: Some(ward), period: Some(period) }
        } else if self.shows_only_ward((ward, period)) {
            Placing { ward: Some(ward), period: None }
        } else {
            let whole = self.get(Place::Hospital, Some(period)).is_some() && !self.crossed.contains(&period);
            Placing { ward: None, period: whole.then_some(period) }
        })
    }

    fn shows_only_ward(&self, (ward, period): Cell) -> bool {
        let place = Place::Ward(ward);
        self.get(place, Some(period)).is_none() && self.get(place, None).is_some_and(|total| !total.partial)
    }

    fn add_partial_totals(&mut self) {
        let hidden = self.groups.iter().filter(|((_, when), group)| when.is_none() && group.is_none());
        for place in Vec::from_iter(hidden.map(|(&(place, _), _)| place)) {
            let mut counts = Counts::default();
            self.periods(place).for_each(|(_, period)| counts.add(period));
            self.groups.insert((place, None), (counts.comments > 0).then_some(Group { counts, partial: true }));
        }
    }
}

/// Leaving a few stray comments out of the totals costs less than hiding a whole period to cover them.
fn too_small_together(cells: &HashMap<Cell, Counts>, minimum: u32) -> BTreeSet<Period> {
    let mut small: BTreeMap<Period, u32> = BTreeMap::new();
    cells.iter().for_each(|(&(_, period), counts)| *small.entry(period).or_default() += counts.comments);
    small.retain(|_, comments| *comments < minimum);
    if small.values().sum::<u32>() < minimum { small.into_keys().collect() } else { BTreeSet::new() }
}

#[cfg(test)]
mod tests;
