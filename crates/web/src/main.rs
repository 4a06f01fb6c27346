fn main() {
    wallchart_web::start();
}
