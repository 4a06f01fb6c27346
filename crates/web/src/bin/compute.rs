fn main() {
    wallchart_web::start_lab();
}
