//! How much memory a count may take.

const DEFAULT_CAP: usize = 1 << 31;

/// Parses a size such as `500M`. A bare number is in mebibytes.
pub fn size(text: &str) -> Result<usize, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_lowercase();
    let power = if unit.is_empty() {
        Some(2)
    } else {
        ["", "k", "m", "g", "t"].iter().position(|&known| known == unit.trim_end_matches(['b', 'i']))
    };
    let number = number.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    number
        .zip(power)
        .map(|(number, power)| (number * 1024f64.powi(power as i32)) as usize)
        .ok_or("expected a size such as 500M or 4G")
}

/// Where the system tells, at most half of what it would give this process.
pub fn default_cap() -> usize {
    let read = |file: &str, label: &str, unit: usize| {
        let text = std::fs::read_to_string(file).ok()?;
        let number: usize =
            text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()?;
        Some(number.saturating_mul(unit) / 2)
    };
    let bounds = [
        read("/proc/meminfo", "MemAvailable:", 1024),
        // Threads reserve much address space that they never use.
        read("/proc/self/limits", "Max address space", 1).map(|half| half / 2),
        read("/sys/fs/cgroup/memory.max", "", 1),
        read("/sys/fs/cgroup/memory/memory.limit_in_bytes", "", 1),
    ];
    bounds.into_iter().flatten().fold(DEFAULT_CAP, usize::min)
}
