//! FIDE's three letters for each federation.

/// FIDE's code, and then what else stands for it: names, and ISO's three letters where they differ.
const FEDERATIONS: &str = "\
    AFG Afghanistan;AHO Netherlands Antilles/Curacao;ALB Albania;ALG Algeria/DZA;AND Andorra;\
    ANG Angola/AGO;ANT Antigua and Barbuda/ATG;ARG Argentina;ARM Armenia;ARU Aruba/ABW;\
    AUS Australia;AUT Austria/Osterreich;AZE Azerbaijan;BAH Bahamas/BHS;BAN Bangladesh/BGD;\
    BAR Barbados/BRB;BDI Burundi;BEL Belgium/Belgique/Belgie;BER Bermuda/BMU;BHU Bhutan/BTN;\
    BIH Bosnia and Herzegovina/Bosnia;BIZ Belize/BLZ;BLR Belarus;BOL Bolivia;BOT Botswana/BWA;\
    BRA Brazil/Brasil;BRN Bahrain/BHR;BRU Brunei/Brunei Darussalam;BUL Bulgaria/BGR;\
    BUR Burkina Faso/BFA;CAF Central African Republic;CAM Cambodia/KHM;CAN Canada;\
    CAY Cayman Islands/CYM;CHA Chad/TCD;CHI Chile/CHL;CHN China;CIV Cote d'Ivoire/Ivory Coast;\
    CMR Cameroon;COD Democratic Republic of the Congo/DR Congo;COL Colombia;COM Comoros;\
    CPV Cape Verde/Cabo Verde;CRC Costa Rica/CRI;CRO Croatia/HRV;CUB Cuba;CYP Cyprus;\
    CZE Czech Republic/Czechia;DEN Denmark/Danmark/DNK;DJI Djibouti;DMA Dominica;\
    DOM Dominican Republic;ECU Ecuador;EGY Egypt;ENG England;ERI Eritrea;ESA El Salvador/SLV;\
    ESP Spain/Espana;EST Estonia;ETH Ethiopia;FAI Faroe Islands/FRO;FID FIDE;FIJ Fiji/FJI;\
    FIN Finland;FRA France;GAB Gabon;GAM Gambia/GMB;GCI Guernsey/GGY;GEO Georgia;\
    GEQ Equatorial Guinea/GNQ;GER Germany/Deutschland/DEU;GHA Ghana;GRE Greece/GRC;GRL Greenland;\
    GRN Grenada/GRD;GUA Guatemala/GTM;GUI Guinea/GIN;GUM Guam;GUY Guyana;HAI Haiti/HTI;\
    HKG Hong Kong;HON Honduras/HND;HUN Hungary;INA Indonesia/IDN;IND India;IOM Isle of Man/IMN;\
    IRI Iran/IRN;IRL Ireland;IRQ Iraq;ISL Iceland;ISR Israel;ISV US Virgin Islands/VIR;\
    ITA Italy/Italia;IVB British Virgin Islands/VGB;JAM Jamaica;JCI Jersey/JEY;JOR Jordan;JPN Japan;\
    KAZ Kazakhstan;KEN Kenya;KGZ Kyrgyzstan;KOR South Korea;KOS Kosovo;KSA Saudi Arabia/SAU;\
    KUW Kuwait/KWT;LAO Laos;LAT Latvia/LVA;LBA Libya/LBY;LBN Lebanon;LBR Liberia;LCA Saint Lucia;\
    LES Lesotho/LSO;LIE Liechtenstein;LTU Lithuania;LUX Luxembourg;MAC Macau/Macao;\
    MAD Madagascar/MDG;MAR Morocco;MAS Malaysia/MYS;MAW Malawi/MWI;MDA Moldova;MDV Maldives;\
    MEX Mexico;MGL Mongolia/MNG;MKD North Macedonia;MLI Mali;MLT Malta;MNC Monaco/MCO;\
    MNE Montenegro;MOZ Mozambique;MRI Mauritius/MUS;MTN Mauritania/MRT;MYA Myanmar/MMR;NAM Namibia;\
    NCA Nicaragua/NIC;NCL New Caledonia;NED Netherlands/Holland/Nederland/NLD;NEP Nepal/NPL;\
    NGR Nigeria/NGA;NIG Niger/NER;NOR Norway/Norge;NRU Nauru;NZL New Zealand;OMA Oman/OMN;\
    PAK Pakistan;PAN Panama;PAR Paraguay/PRY;PER Peru;PHI Philippines/PHL;PLE Palestine/PSE;\
    PLW Palau;PNG Papua New Guinea;POL Poland/Polska;POR Portugal/PRT;PUR Puerto Rico/PRI;QAT Qatar;\
    ROU Romania;RSA South Africa/ZAF;RUS Russia;RWA Rwanda;SCO Scotland;SEN Senegal;\
    SEY Seychelles/SYC;SGP Singapore;SKN Saint Kitts and Nevis/KNA;SLE Sierra Leone;\
    SLO Slovenia/SVN;SMR San Marino;SOL Solomon Islands/SLB;SOM Somalia;SRB Serbia;\
    SRI Sri Lanka/LKA;SSD South Sudan;STP Sao Tome and Principe;SUD Sudan/SDN;\
    SUI Switzerland/Schweiz/Suisse/CHE;SUR Suriname;SVK Slovakia;SWE Sweden/Sverige;\
    SWZ Eswatini/Swaziland;SYR Syria;TAN Tanzania/TZA;TGA Tonga/TON;THA Thailand;TJK Tajikistan;\
    TKM Turkmenistan;TLS Timor-Leste/East Timor;TOG Togo/TGO;TPE Chinese Taipei/Taiwan/TWN;\
    TTO Trinidad and Tobago;TUN Tunisia;TUR Turkey/Turkiye;UAE United Arab Emirates/ARE;UGA Uganda;\
    UKR Ukraine;URU Uruguay/URY;USA United States/United States of America;UZB Uzbekistan;\
    VAN Vanuatu/VUT;VEN Venezuela;VIE Vietnam/VNM;VIN Saint Vincent and the Grenadines/VCT;\
    WLS Wales/Cymru/WAL;YEM Yemen;ZAM Zambia/ZMB;ZIM Zimbabwe/ZWE";

/// The code of the federation that a code or a country's name stands for.
pub(crate) fn fide_code(text: &str) -> Option<&'static str> {
    let text = deunicode::deunicode(text.trim()).replace('&', "and").replace('.', "");
    let text = text.strip_prefix("The ").unwrap_or(&text);
    let is_it = |name: &str| name.eq_ignore_ascii_case(text);
    let mut federations = FEDERATIONS.split(';').filter_map(|entry| entry.split_once(' '));
    federations.find(|(code, names)| is_it(code) || names.split('/').any(is_it)).map(|it| it.0)
}

/// What goes in a column of three letters. A state's or a club's letters stay as they are.
pub(crate) fn in_three_letters(text: &str) -> Option<&str> {
    if text.chars().count() <= 3 { Some(text) } else { fide_code(text) }
}

#[test]
fn a_country_has_fides_code_and_not_its_first_letters() {
    let names = ["Austria", "Österreich", "switzerland", "The Netherlands", "DEU", "eng", "Wales"];
    assert_eq!(names.map(fide_code), ["AUT", "AUT", "SUI", "NED", "GER", "ENG", "WLS"].map(Some));
    assert_eq!(["United Kingdom", "Somerset", "MO", ""].map(fide_code), [None; 4]);
}
