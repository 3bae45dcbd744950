namespace landgrab {

class Notes;

}  // namespace landgrab
