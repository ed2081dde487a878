import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.bouncycastle.crypto.params.ParametersWithRandom;
import org.bouncycastle.pqc.crypto.gemss.*;

/** Answers each line "SET COMMAND HEX..." with a line of hexadecimal words. */
public class BouncyCastle {
    private static final HexFormat HEX = HexFormat.of();

    public static void main(String[] arguments) throws Exception {
        var random = SecureRandom.getInstance("SHA1PRNG");
        random.setSeed(1);
        var input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            System.out.println(answer(line.split(" ", -1), random));
        }
    }

    private static String answer(String[] words, SecureRandom random) throws Exception {
        var set = (GeMSSParameters) GeMSSParameters.class.getField(words[0]).get(null);
        var signer = new GeMSSSigner();
        switch (words[1]) {
            case "generate":
                var generator = new GeMSSKeyPairGenerator();
                generator.init(new GeMSSKeyGenerationParameters(random, set));
                var pair = generator.generateKeyPair();
                return HEX.formatHex(((GeMSSPrivateKeyParameters) pair.getPrivate()).getEncoded())
                        + " " + HEX.formatHex(((GeMSSPublicKeyParameters) pair.getPublic()).getEncoded());
            case "sign":
                var key = new GeMSSPrivateKeyParameters(set, HEX.parseHex(words[2]));
                signer.init(true, new ParametersWithRandom(key, random));
                return HEX.formatHex(signer.generateSignature(HEX.parseHex(words[3])));
            case "verify":
                signer.init(false, new GeMSSPublicKeyParameters(set, HEX.parseHex(words[2])));
                return signer.verifySignature(HEX.parseHex(words[3]), HEX.parseHex(words[4])) ? "01" : "00";
            default:
                throw new IllegalArgumentException(words[1]);
        }
    }
}
