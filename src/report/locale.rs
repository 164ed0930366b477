//! Numbers and dates, as each language writes them.

use jiff::civil::Date;

use crate::taxonomy::Language;

/// Writes numbers and dates for readers of one language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locale(pub Language);

impl Locale {
    /// `12,345` or `12 345`.
    pub fn count(self, count: u64) -> String {
        self.decimal(count as f64, 0)
    }

    /// `1,234.5` or `1 234,5`.
    pub fn decimal(self, value: f64, decimals: usize) -> String {
        if !value.is_finite() {
            return "–".to_owned();
        }
        let (thousands, point) = match self.0 {
            Language::En => (',', '.'),
            Language::Fr => ('\u{202f}', ','),
        };
        // Halves round up, as readers expect; `format!` would round them to even, and slowly.
        let mut digits = (value.abs() * 10f64.powi(decimals as i32)).round() as u128;
        let sign = (value < 0.0 && digits > 0).then_some('−');
        let (mut backwards, mut place) = (String::with_capacity(16), 0);
        while digits > 0 || place <= decimals {
            match place.checked_sub(decimals) {
                Some(0) if decimals > 0 => backwards.push(point),
                Some(whole @ 1..) if whole.is_multiple_of(3) => backwards.push(thousands),
                _ => {}
            }
            backwards.push(char::from(b'0' + (digits % 10) as u8));
            (digits, place) = (digits / 10, place + 1);
        }
        sign.into_iter().chain(backwards.chars().rev()).collect()
    }

    /// A share from 0 to 1, as `12%` or `12 %`.
    pub fn percent(self, share: f64, decimals: usize) -> String {
        let sign = match self.0 {
            _ if !share.is_finite() => "",
            Language::En => "%",
            Language::Fr => "\u{202f}%",
        };
        self.decimal(share * 100.0, decimals) + sign
    }

    /// `04/03/2025` in French; `4 Mar 2025` in English, whose readers disagree on the order.
    pub fn date(self, date: Date) -> String {
        match self.0 {
            Language::En => date.strftime("%-d %b %Y").to_string(),
            Language::Fr => date.strftime("%d/%m/%Y").to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Language, Locale};

    #[test]
    fn each_language_has_its_own_separators() {
        let (english, french) = (Locale(Language::En), Locale(Language::Fr));
        assert_eq!([english.count(1_234_567), french.count(1234)], ["1,234,567", "1\u{202f}234"]);
        assert_eq!([english.percent(0.125, 0), french.percent(0.125, 1)], ["13%", "12,5\u{202f}%"]);
        assert_eq!([english.decimal(-0.001, 2), french.decimal(-0.5, 2)], ["0.00", "−0,50"]);
    }
}
