//! The quotas that a reply's headers announce, under OpenAI's, Azure's and Mistral's names.

use std::num::NonZeroU32;

use reqwest::header::{HeaderMap, HeaderName, HeaderValue};

static RPM_HEADERS: [HeaderName; 2] =
    [HeaderName::from_static("x-ratelimit-limit-requests"), HeaderName::from_static("x-ratelimit-limit-req-minute")];
static TPM_HEADERS: [HeaderName; 3] = [
    HeaderName::from_static("x-ratelimit-limit-tokens"),
    HeaderName::from_static("x-ratelimit-limit-tokens-minute"),
    HeaderName::from_static("x-ratelimitbysize-limit-minute"),
];

pub(super) fn rpm(headers: &HeaderMap) -> Option<NonZeroU32> {
    per_minute(headers, &RPM_HEADERS, "x-ratelimit-renewalperiod-requests")
}

pub(super) fn tpm(headers: &HeaderMap) -> Option<NonZeroU32> {
    per_minute(headers, &TPM_HEADERS, "x-ratelimit-renewalperiod-tokens")
}

/// Azure says how many seconds a limit covers. One that covers more than a minute is a budget, not a pace.
fn per_minute(headers: &HeaderMap, limits: &[HeaderName], period: &str) -> Option<NonZeroU32> {
    let read = |value: Option<&HeaderValue>| value?.to_str().ok()?.trim().parse::<NonZeroU32>().ok();
    let limit = limits.iter().find_map(|name| read(headers.get(name)))?;
    let seconds = read(headers.get(period)).map_or(60, NonZeroU32::get);
    NonZeroU32::new(60 / seconds).map(|periods| limit.saturating_mul(periods))
}
