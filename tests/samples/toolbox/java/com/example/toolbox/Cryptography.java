package com.example.toolbox;

import static com.example.toolbox.Reporter.sorted;

import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.util.encoders.Hex;
import org.springframework.stereotype.Component;
import org.springframework.util.StreamUtils;

@Component
class Cryptography implements Reporter {
  @Override
  public void addTo(Map<String, Object> facts) throws Exception {
    Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding", new BouncyCastleProvider());
    cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"));
    facts.put("bouncycastle.cipher", Hex.toHexString(cipher.doFinal(new byte[16])));

    URL entry = BouncyCastleProvider.class.getResource("/org/bouncycastle/LICENSE.class");
    JarURLConnection connection = (JarURLConnection) entry.openConnection();
    try (InputStream content = connection.getInputStream()) {
      // An entry has certificates only once it has been read to its end.
      StreamUtils.drain(content);
      facts.put(
          "bouncycastle.certificates",
          sorted(
              Arrays.asList(connection.getCertificates()),
              certificate -> ((X509Certificate) certificate).getSubjectX500Principal().getName()));
    }
  }
}
