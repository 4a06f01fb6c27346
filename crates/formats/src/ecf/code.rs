//! An ECF code: six digits and a check letter.

/// Whether the text has that form, whatever the letter.
pub(crate) fn is_code(text: &str) -> bool {
    let bytes = text.as_bytes();
    bytes.len() == 7 && bytes[..6].iter().all(u8::is_ascii_digit) && !bytes[6].is_ascii_digit()
}

pub(crate) fn has_right_letter(code: &str) -> bool {
    let weighted = code.bytes().zip([7, 6, 5, 4, 3, 2]);
    let sum = || weighted.map(|(digit, weight)| usize::from(digit - b'0') * weight).sum::<usize>();
    is_code(code) && code.as_bytes()[6].to_ascii_uppercase() == b"ABCDEFGHJKL"[sum() % 11]
}
