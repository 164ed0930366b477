//! An invented hospital, whose runs are written directly: for when the labels matter and the engine does not.

use jiff::ToSpan;
use jiff::civil::{Date, date};
use serde_json::{Value, json};
use slca::taxonomy::{Label, Language, Taxonomy};

use super::{Endpoint, Sandbox, sensible};

const WARDS: [[&str; 2]; 8] = [
    ["Emergency", "Urgences"],
    ["Orthopaedics", "Orthopédie"],
    ["Maternity", "Maternité"],
    ["Cardiology", "Cardiologie"],
    ["Day surgery", "Chirurgie ambulatoire"],
    ["Geriatrics", "Gériatrie"],
    ["Neurology", "Neurologie"],
    ["Oncology", "Oncologie"],
];
/// For each category, the percentage of comments that praise it and that complain of it.
#[rustfmt::skip]
const RATES: [[u32; 2]; 21] = [
    [9, 5], [18, 3], [1, 2], [7, 13], [1, 1], [2, 7], [1, 2], [0, 2],
    [11, 8], [41, 7], [27, 5], [1, 1], [5, 4], [1, 1],
    [1, 4], [8, 10], [2, 3], [2, 6], [0, 3], [5, 12], [1, 3],
];

/// What to simulate. Nothing differs between wards or periods unless `planted`.
pub struct Hospital {
    pub comments: usize,
    pub wards: usize,
    /// From January 2025.
    pub days: i32,
    pub language: Language,
    /// Long waits in the first ward, births in the third, noise that goes with shared rooms, and
    /// meals that get worse after September.
    pub planted: bool,
    pub seed: u64,
}

impl Hospital {
    pub fn of(comments: usize, wards: usize) -> Self {
        Self { comments, wards, days: 365, language: Language::En, planted: true, seed: 1 }
    }

    /// Lines of `results.jsonl`. A comment is the wording of its implications, one after another.
    pub fn records(&self) -> impl Iterator<Item = Value> {
        let taxonomy = Taxonomy::built_in();
        let labels: Vec<_> = taxonomy.labels().collect();
        let wordings = |label: &Label| {
            let implications = taxonomy.implications_of(&label.category);
            Vec::from_iter(implications.map(|one| (one.id.clone(), one.text(self.language).to_owned())))
        };
        let wordings: Vec<_> = labels.iter().map(wordings).collect();
        let mut random = fastrand::Rng::with_seed(self.seed);
        (0..self.comments).map(move |row| {
            let ward = (random.f64().powf(1.5) * self.wards as f64) as usize;
            let day = date(2025, 1, 1) + random.i32(0..self.days).days();
            let (mut text, mut kept) = (String::new(), Vec::<Value>::new());
            for (rank, label) in labels.iter().enumerate() {
                if random.u32(0..100) < self.rate(rank, label, ward, day, &kept) {
                    let (id, wording) = &wordings[rank][(random.f64().powi(3) * wordings[rank].len() as f64) as usize];
                    let start = text.chars().count();
                    kept.push(json!({"category": label.category, "tone": label.tone, "implication": id,
                        "premise": wording, "field": "text", "start": start, "end": start + wording.chars().count()}));
                    text += &format!("{wording}. ");
                }
            }
            text += &format!("({row})");
            let kind = random.choice(["fall", "fall", "wrong_drug", "infection"]);
            let alert = (random.u32(0..300) == 0)
                .then(|| json!({"kind": kind, "quote": text, "field": null, "start": null, "end": null}));
            json!({"id": format!("p{row}"), "status": "ok", "date": day, "ward": self.ward(ward), "rating": null,
                "texts": {"text": text}, "labels": kept, "rejected": [], "alerts": Vec::from_iter(alert),
                "kept": {"Survey": random.choice(["Inpatient", "Day case"])},
                "source": {"file": "invented.csv", "sheet": null, "row": row + 2}})
        })
    }

    /// Makes a real run of one row, and puts the simulated records in its place.
    pub fn write(&self, sandbox: &Sandbox, run: &str) {
        sandbox.write("in.csv", "id,commentaire\n1,repas froids\n");
        sandbox.classify(&Endpoint::start(sensible), &format!("--out {run}")).exits(0);
        sandbox.replace_records(run, self.records());
    }

    fn rate(&self, rank: usize, label: &Label, ward: usize, day: Date, so_far: &[Value]) -> u32 {
        let is_complaint = rank % 2 == 1;
        match label.category.as_str() {
            _ if !self.planted => RATES[rank / 2][rank % 2],
            "waiting_time" if is_complaint && ward == 0 => 32,
            "maternity_paediatrics" if ward == 2 => 20,
            "meals" if is_complaint && day.month() > 9 => 23,
            "noise" if is_complaint && so_far.last().is_some_and(|kept| kept["category"] == "privacy") => 35,
            _ => RATES[rank / 2][rank % 2],
        }
    }

    fn ward(&self, number: usize) -> String {
        let name = WARDS[number % WARDS.len()][usize::from(self.language == Language::Fr)];
        if self.wards > WARDS.len() { format!("{name} {}", 1 + number / WARDS.len()) } else { name.to_owned() }
    }
}
